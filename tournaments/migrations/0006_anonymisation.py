from django.db import migrations, models


def record_earlier_ones(apps, schema_editor):
    """The audit log has them. One who has since been merged into a named player is not that one."""
    entries = apps.get_model("tournaments", "AuditEntry").objects
    anonymisations = apps.get_model("tournaments", "Anonymisation").objects
    logged = entries.filter(action="anonymised a player", player__name__regex=r"^Anonymous \d+$")
    for at, league, player in logged.values_list("at", "league__created_at", "player"):
        merges = entries.filter(action="merged a player into", player=player)
        for player_id in [player, *(entry.before["id"] for entry in merges)]:
            anonymisations.create(at=at, league_created_at=league, player_id=player_id)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_copy_fixture_details_to_matches")]

    operations = [
        migrations.CreateModel(
            name="Anonymisation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("league_created_at", models.DateTimeField()),
                ("player_id", models.PositiveBigIntegerField()),
                ("player_created_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.RunPython(record_earlier_ones, migrations.RunPython.noop),
    ]
