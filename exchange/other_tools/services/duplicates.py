"""Finds the matches that a spreadsheet or a PGN has already brought of an imported tournament."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta, tzinfo

from exchange.sheets.services.stored import MATCHES_AT_ONCE, stored_matches
from leagues.models import Discipline, Match
from leagues.rules.names import name_key
from leagues.rules.results import Result

# The day, and each side's players with its place.
_Key = tuple[date | None, frozenset[tuple[int | None, frozenset[str]]]]


def find_duplicates(discipline: Discipline, results: Sequence[Result]) -> list[int]:
    """Find for each result one match of that day, players and winner, with no other score."""
    zone = discipline.league.tzinfo
    times = [result.played_at for result in results if result.played_at]
    if not times:
        return []
    day = timedelta(days=1)
    candidates = Match.objects.standing().filter(
        discipline=discipline,
        fingerprint__isnull=False,
        fixture=None,
        played_at__range=(min(times) - day, max(times) + day),
    )
    unclaimed = defaultdict(list)
    for result in results:
        unclaimed[_key(result, zone)].append(result)
    found = []
    for stored in stored_matches(candidates, zone, MATCHES_AT_ONCE):
        alike = unclaimed.get(_key(stored.result, zone), [])
        if same := next((r for r in alike if _scores_agree(r, stored.result)), None):
            alike.remove(same)
            found.append(stored.point.match_id)
    return found


def _key(result: Result, zone: tzinfo) -> _Key:
    sides = frozenset(
        (side.place, frozenset(name_key(player.name) for player in side.players))
        for side in result.sides
    )
    return result.played_at.astimezone(zone).date() if result.played_at else None, sides


def _scores_agree(one: Result, other: Result) -> bool:
    ours, theirs = ({(side.place, side.score) for side in r.sides} for r in (one, other))
    return ours == theirs or any(score is None for _, score in ours | theirs)
