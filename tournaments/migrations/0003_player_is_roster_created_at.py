from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_match_games_outcome_round")]

    operations = [
        migrations.AddField(
            "player",
            "is_roster",
            models.BooleanField(
                db_default=False, default=False, editable=False, verbose_name="roster"
            ),
        ),
        # Added without auto_now_add, which would give every stored row the time of the upgrade.
        migrations.AddField("player", "created_at", models.DateTimeField(null=True)),
        migrations.AlterField(
            "player", "created_at", models.DateTimeField(auto_now_add=True, null=True)
        ),
    ]
