import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0003_keep_past_club_nights"),
        ("tournaments", "0003_player_is_roster_created_at"),
    ]

    operations = [
        migrations.AddField(
            "season",
            "settings_before",
            models.JSONField(
                default=dict,
                editable=False,
                help_text="What the play before it ended with, and is judged by.",
            ),
        ),
        migrations.CreateModel(
            "SeasonStartingRating",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("elo", models.FloatField(null=True)),
                ("mu", models.FloatField(null=True)),
                ("sigma", models.FloatField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        "tournaments.player",
                        django.db.models.deletion.CASCADE,
                        related_name="season_starts",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        "ratings.season",
                        django.db.models.deletion.CASCADE,
                        related_name="starts_before",
                    ),
                ),
            ],
            {
                "constraints": [
                    models.UniqueConstraint("season", "player", name="one_start_before_a_season")
                ]
            },
        ),
    ]
