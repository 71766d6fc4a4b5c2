"""Sums up what a league holds."""

from leagues.models import Import, Match, Participation, Player
from tests.exchange.sheets.files import told


def results_of(slug="club"):
    matches = Match.objects.filter(discipline__league__slug=slug).standing()
    return [match.as_result() for match in matches.oldest_first().with_players()]


def history(slug="club"):
    return [told(result) for result in results_of(slug)]


def names():
    return sorted(Player.objects.values_list("name", flat=True))


def rows_left():
    """Hidden rows included."""
    tables = [
        Import.objects,
        Match.with_unpublished,
        Participation.objects,
        Player.with_unpublished,
    ]
    return sum(table.count() for table in tables)
