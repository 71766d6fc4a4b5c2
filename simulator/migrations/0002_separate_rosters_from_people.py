"""A simulated side used to be the player of its name. Its battles now go to a roster."""

from django.db import migrations
from django.db.models import Q

# The rows that tie a player to a discipline, and the way from each to it.
USES = {
    "tournaments.Participation": "match__discipline",
    "tournaments.Member": "tournament__discipline",
    "tournaments.StartingRating": "discipline",
    "ratings.PlayerRecord": "edition__discipline",
}


def separate_rosters(apps, schema_editor):
    players = apps.get_model("tournaments.Player").objects
    simulated = apps.get_model("tournaments.Discipline").objects.filter(is_simulated=True)
    fought = Q(pk__in=simulated.values("matches__participations__player"))
    entered = Q(pk__in=simulated.values("tournaments__members__player"))
    for player in players.filter(fought | entered, is_roster=False).order_by("pk"):
        as_roster = {"key": player.key + "\t", "is_roster": True}
        if not is_a_person(apps, player):
            players.filter(pk=player.pk).update(**as_roster)
            continue
        shared = ("league_id", "name", "likeness", "is_retired")
        roster = players.create(**{name: getattr(player, name) for name in shared}, **as_roster)
        for rows in uses_of(apps, player, is_simulated=True):
            rows.update(player=roster)


def is_a_person(apps, player):
    signs = [
        *uses_of(apps, player, is_simulated=False),
        player.claims,
        player.seats,
        player.audit_entries.filter(action="added a player"),
    ]
    return player.user_id is not None or any(rows.exists() for rows in signs)


def uses_of(apps, player, *, is_simulated):
    for model, path in USES.items():
        wanted = {f"{path}__is_simulated": is_simulated}
        yield apps.get_model(model).objects.filter(player=player, **wanted)


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0002_store_curves_uncompressed"),
        ("simulator", "0001_initial"),
        ("tournaments", "0003_player_is_roster_created_at"),
    ]

    operations = [migrations.RunPython(separate_rosters)]
