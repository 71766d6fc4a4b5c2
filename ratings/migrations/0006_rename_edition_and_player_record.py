from django.db import migrations

from core.migration_operations import MoveModels


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0001_initial"),
        ("ratings", "0005_record_what_seasons_ended_with"),
    ]

    operations = [
        MoveModels(
            {
                "ratings.Edition": "ratings.RatingSnapshot",
                "ratings.PlayerRecord": "ratings.PlayerRating",
            }
        ),
    ]
