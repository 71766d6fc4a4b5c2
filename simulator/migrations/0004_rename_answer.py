from django.db import migrations

from core.migration_operations import MoveModels


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0001_initial"),
        ("simulator", "0003_reword_one_sided_sweeps"),
    ]

    operations = [
        MoveModels(
            {
                "simulator.Answer": "simulator.CachedForecast",
            }
        ),
    ]
