"""A hidden league is discarded as an import is, where it used to lose its heartbeat.

One that had lost it gets a last one here, and so is swept as abandoned a few minutes later.
"""

import django.utils.timezone
from django.db import migrations, models

from core.migration_operations import MoveModels


class Migration(migrations.Migration):
    dependencies = [("leagues", "0004_remove_import_summary")]

    operations = [
        MoveModels({"leagues.Draft": "leagues.HiddenLeague"}),
        migrations.AlterField(
            "hiddenleague",
            "league",
            models.OneToOneField(
                "leagues.league",
                models.CASCADE,
                primary_key=True,
                related_name="hidden",
                serialize=False,
            ),
        ),
        migrations.AlterField(
            "hiddenleague", "heartbeat_at", models.DateTimeField(default=django.utils.timezone.now)
        ),
        migrations.AddField("hiddenleague", "is_discarded", models.BooleanField(default=False)),
    ]
