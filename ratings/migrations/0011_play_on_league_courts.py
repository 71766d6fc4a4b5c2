import django.db.models.deletion
from django.db import migrations, models

from core.migration_operations import MoveModels


class Migration(migrations.Migration):
    dependencies = [("leagues", "0009_courts"), ("ratings", "0010_add_the_blend")]

    operations = [
        MoveModels({"ratings.Court": "ratings.NightCourt"}),
        migrations.AddField(
            "nightcourt",
            "league_court",
            models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="leagues.court"),
        ),
    ]
