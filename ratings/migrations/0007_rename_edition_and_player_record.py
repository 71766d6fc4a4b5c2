from django.db import migrations

from core.migration_operations import MoveModels


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0001_initial"),
        ("ratings", "0006_replay_runaway_volatility"),
    ]

    operations = [
        MoveModels(
            {
                "ratings.Edition": "ratings.RatingSnapshot",
                "ratings.PlayerRecord": "ratings.PlayerRating",
            }
        ),
    ]
