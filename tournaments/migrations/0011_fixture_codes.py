from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0010_fixture_match")]

    operations = [
        migrations.RenameField("fixture", "title", "title_text"),
        migrations.RenameField("fixture", "reason", "reason_text"),
        migrations.AlterField("fixture", "title_text", models.CharField(blank=True, max_length=40)),
        migrations.AddField(
            "fixture", "title_code", models.CharField(blank=True, editable=False, max_length=20)
        ),
        migrations.AddField("fixture", "reasons", models.JSONField(default=list, editable=False)),
    ]
