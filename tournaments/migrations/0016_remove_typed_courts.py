from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0015_store_courts_as_rows")]

    operations = [
        migrations.RemoveField("fixture", "typed_court"),
        migrations.RemoveField("tournament", "courts"),
    ]
