"""Give each match of a tournament the games, outcome and round that only its fixture had."""

from django.db import migrations


def copy_details(apps, schema_editor):
    Tournament = apps.get_model("tournaments", "Tournament")
    Match = apps.get_model("tournaments", "Match")
    Participation = apps.get_model("tournaments", "Participation")
    for tournament in Tournament.objects.select_related("discipline"):
        matches = Match._base_manager.filter(fixture__tournament=tournament, round="")
        entrant_of = dict(tournament.members.values_list("player", "entrant__number"))
        first_sides = Participation.objects.filter(match__in=matches, side=0)
        first_entrant = {
            match: entrant_of[player]
            for match, player in first_sides.values_list("match", "player")
            if player in entrant_of
        }
        for pk, is_void, title, card in list(
            matches.values_list("pk", "is_void", "fixture__title", "fixture__result")
        ):
            details = {"round": title}
            if card and not is_void:
                details["outcome"] = card["outcome"]
                if _games_still_fit(card, tournament.discipline.lowest_wins):
                    step = 1 if first_entrant.get(pk) == card["entrants"][0] else -1
                    details["games"] = [_as_stored(game[::step]) for game in card["games"]]
            Match._base_manager.filter(pk=pk).update(**details)
    # A restore runs all migrations in one transaction, where PostgreSQL alters no table that
    # still has checks waiting.
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()


def _games_still_fit(card, lowest_wins):
    """They do not where the discipline has since changed whether the lowest score wins."""
    higher = sum(first > second for first, second in card["games"])
    lower = sum(first < second for first, second in card["games"])
    return card["scores"] == ([lower, higher] if lowest_wins else [higher, lower])


def _as_stored(game):
    return [int(points) if points % 1 == 0 else points for points in game]


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_invitation_expiry_former_actor")]

    operations = [migrations.RunPython(copy_details, migrations.RunPython.noop)]
