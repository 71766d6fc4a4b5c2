from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leagues", "0003_code_stored_sentences")]

    operations = [migrations.RemoveField("import", "summary")]
