from django.db import migrations

from core.migration_operations import MoveModels


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0001_initial"),
        ("tournaments", "0008_removed_entrants_and_match_numbers"),
    ]

    operations = [
        MoveModels(
            {
                "tournaments.Member": "tournaments.EntrantPlayer",
                "tournaments.RemovedMember": "tournaments.RemovedEntrantPlayer",
            }
        ),
    ]
