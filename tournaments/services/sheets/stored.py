"""Reads stored matches back as plain results, a page at a time and without model instances."""

from collections.abc import Iterator
from datetime import tzinfo
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Q

from tournaments.models import HistoryPoint, Participation
from tournaments.models.matches import MatchQuerySet
from tournaments.results import Participant, Result, Side

MATCHES_AT_ONCE = 2000


class StoredMatch(NamedTuple):
    point: HistoryPoint
    weight: float
    result: Result


def stored_matches(matches: MatchQuerySet, zone: tzinfo) -> Iterator[StoredMatch]:
    """Oldest first. Give it one discipline's matches, whose order an index holds."""
    details = ("first_side_at_home", "is_rated", "event")
    rows = matches.oldest_first().values_list("pk", "weight", "played_at", *details)
    page = list(rows[:MATCHES_AT_ONCE])
    while page:
        sides = _sides([row[0] for row in page])
        for pk, weight, played_at, *about in page:
            if pk in sides:  # Otherwise its import has just been undone.
                result = Result(sides[pk], played_at.astimezone(zone), *about)
                yield StoredMatch(HistoryPoint(played_at, pk), weight, result)
        later = rows.filter(Q(played_at__gt=played_at) | Q(pk__gt=pk), played_at__gte=played_at)
        page = list(later[:MATCHES_AT_ONCE])


def _sides(match_ids: list[int]) -> dict[int, tuple[Side, ...]]:
    rows = (
        Participation.objects.filter(match_id__in=match_ids)
        .order_by("match_id", "side", "pk")
        .values_list("match_id", "side", "place", "score", "player__name", "weight")
    )
    sides: dict[int, tuple[Side, ...]] = {}
    for (match_id, _, place, score), members in groupby(rows, itemgetter(0, 1, 2, 3)):
        players = tuple(Participant(*member[4:]) for member in members)
        sides[match_id] = (*sides.get(match_id, ()), Side(players, place, score))
    return sides
