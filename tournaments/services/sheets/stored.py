"""Reads stored matches back as plain results, a page at a time and without model instances."""

from collections.abc import Iterator
from datetime import tzinfo
from typing import NamedTuple

from django.db.models import Q

from tournaments.models import HistoryPoint
from tournaments.models.matches import MatchQuerySet
from tournaments.results import Result
from tournaments.services.stored_sides import sides_by_match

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
        sides = sides_by_match([row[0] for row in page])
        for pk, weight, played_at, *about in page:
            if pk in sides:  # Otherwise its import has just been undone.
                result = Result(sides[pk], played_at.astimezone(zone), *about)
                yield StoredMatch(HistoryPoint(played_at, pk), weight, result)
        later = rows.filter(Q(played_at__gt=played_at) | Q(pk__gt=pk), played_at__gte=played_at)
        page = list(later[:MATCHES_AT_ONCE])
