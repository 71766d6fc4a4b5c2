"""Keep where a match was played in a table of this app, in place of `Match.fixture`."""

from django.db import migrations, models

COPY = """
    INSERT INTO tournaments_fixturematch (match_id, fixture_id)
    SELECT id, fixture_id FROM tournaments_match WHERE fixture_id IS NOT NULL
"""
COPY_BACK = """
    UPDATE tournaments_match SET fixture_id = (
        SELECT fixture_id FROM tournaments_fixturematch WHERE match_id = tournaments_match.id
    ) WHERE id IN (SELECT match_id FROM tournaments_fixturematch)
"""


class Migration(migrations.Migration):
    dependencies = [("leagues", "0006_labels"), ("tournaments", "0009_rename_members")]

    operations = [
        migrations.CreateModel(
            "FixtureMatch",
            [
                (
                    "match",
                    models.OneToOneField(
                        "leagues.Match",
                        models.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                    ),
                ),
                (
                    "fixture",
                    models.ForeignKey("tournaments.Fixture", models.CASCADE, related_name="+"),
                ),
            ],
        ),
        migrations.RunSQL([COPY], [COPY_BACK]),
        # It has no column, but SQLite would have its table copied all the same.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AddField(
                    "fixture",
                    "matches",
                    models.ManyToManyField(
                        "leagues.Match",
                        related_name="fixtures",
                        related_query_name="fixture",
                        through="tournaments.FixtureMatch",
                    ),
                )
            ]
        ),
    ]
