import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0009_courts"), ("tournaments", "0013_labels")]

    operations = [
        migrations.RenameField("fixture", "court", "typed_court"),
        migrations.AddField(
            "fixture",
            "court",
            models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="leagues.court"),
        ),
        migrations.AddField("fixture", "played_from", models.DateTimeField(blank=True, null=True)),
        migrations.AddField("fixture", "played_until", models.DateTimeField(blank=True, null=True)),
        migrations.AddField(
            "tournament",
            "match_minutes",
            models.PositiveSmallIntegerField(
                default=20,
                help_text="How long a match holds its court.",
                validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1440)],
                verbose_name="minutes for a match",
            ),
        ),
        migrations.CreateModel(
            name="TournamentCourt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("court", models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="leagues.court")),
                ("tournament", models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="court_links", to="tournaments.tournament")),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [models.UniqueConstraint(models.F("tournament"), models.F("court"), name="one_link_per_court")],
            },
        ),
    ]
