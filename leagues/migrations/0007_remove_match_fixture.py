from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leagues", "0006_labels"), ("tournaments", "0010_fixture_match")]

    operations = [
        migrations.RemoveIndex("match", "fixture_match"),
        migrations.RemoveField("match", "fixture"),
    ]
