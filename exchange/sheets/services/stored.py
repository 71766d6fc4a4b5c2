"""Reads stored matches back as plain results, a page at a time and without model instances."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, tzinfo
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, Subquery, TextField, Value
from django.db.models.functions import Cast
from django.utils.text import slugify

from exchange.activity import ImportActivity
from exchange.sheets.reader.duplicates.anonymised_disciplines import has_alias, present_fingerprints
from exchange.sheets.reader.duplicates.comparisons import FileRows, Stored
from leagues.models import Activity, HistoryPoint, Import, League, Match, Participation
from leagues.models.matches import MatchQuerySet
from leagues.rules.results import Games, Outcome, Result, Side
from leagues.services.stored_sides import sides_by_match

MATCHES_AT_ONCE = 2000

# As text, so that games which many matches share, or none, are parsed once.
_GAMES = Cast("games", TextField())
_DETAILS = ("played_at", "first_side_at_home", "is_rated", "event", _GAMES, "outcome", "round")


class StoredMatch(NamedTuple):
    point: HistoryPoint
    weight: float
    result: Result


def stored_matches(matches: MatchQuerySet, zone: tzinfo, page_size: int) -> Iterator[StoredMatch]:
    """Yield matches, oldest first. Give it one discipline's, whose order an index holds."""
    rows = matches.oldest_first().values_list("pk", "weight", *_DETAILS)
    page = list(rows[:page_size])
    while page:
        sides = sides_by_match([row[0] for row in page])
        for pk, weight, played_at, *about in page:
            if pk in sides:  # Otherwise its import has just been undone.
                result = _result(played_at.astimezone(zone), *about, sides=sides[pk])
                yield StoredMatch(HistoryPoint(played_at, pk), weight, result)
        later = rows.filter(Q(played_at__gt=played_at) | Q(pk__gt=pk), played_at__gte=played_at)
        page = list(later[:page_size])


class LeagueMatches:
    """A league's matches, as a file's rows are compared with them."""

    def __init__(self, league: League, *, with_hosts: bool) -> None:
        self._zone = league.tzinfo
        self._slugs = dict(league.disciplines.values_list("pk", "slug"))
        self.all = Match.objects.filter(discipline__in=list(self._slugs))
        self.imports = Import.objects.filter(league=league, is_published=True)
        self._listed = set(self.imports.exclude(match_ids=None).values_list("pk", flat=True))
        by_hand = Activity.objects.filter(league=league, match__isnull=False).exclude(
            code__in=[
                ImportActivity.MATCH_CORRECTED_BY_IMPORT,
                ImportActivity.MATCH_CORRECTION_UNDONE,
            ]
        )
        self._edited = set(by_hand.exclude(before={}).values_list("match", flat=True))
        hosts = Participation.objects.filter(match=OuterRef("pk"), side=0).values("player__key")
        self._host = Subquery(hosts[:1]) if with_hosts else Value("")
        self._present_fingerprints: dict[int, int] = {}

    def follow_anonymised_disciplines(self, rows: FileRows) -> None:
        """From now on, give the file's matches the fingerprints of their present slugs."""
        renamed = [pk for pk, slug in self._slugs.items() if has_alias(slug)]
        if renamed:
            imported = self.all.filter(discipline__in=renamed, fingerprint__isnull=False)
            matches = self.with_sides(list(self._read(imported)))
            self._present_fingerprints = present_fingerprints(rows, matches, slugify)

    def imported(self) -> Iterator[Stored]:
        return self._read(self.all.filter(fingerprint__isnull=False))

    def load(self, ids: Iterable[int]) -> list[Stored]:
        """Load these matches with their sides, in the order of entry."""
        wanted = sorted(ids)
        pages = (wanted[at : at + MATCHES_AT_ONCE] for at in range(0, len(wanted), MATCHES_AT_ONCE))
        return self.with_sides(
            [m for page in pages for m in self._read(self.all.filter(pk__in=page))]
        )

    def with_sides(self, matches: list[Stored]) -> list[Stored]:
        bare = [match.id for match in matches if not match.result.sides]
        sides: dict[int, tuple[Side, ...]] = {}
        for start in range(0, len(bare), MATCHES_AT_ONCE):
            sides |= sides_by_match(bare[start : start + MATCHES_AT_ONCE])
        return [
            match._replace(result=replace(match.result, sides=sides[match.id]))
            if match.id in sides
            else match
            for match in matches
        ]

    def _read(self, matches: MatchQuerySet) -> Iterator[Stored]:
        fields = (
            "pk",
            "discipline",
            "weight",
            "fingerprint",
            "batch",
            "fixture",
            "is_void",
            "host",
        )
        rows = matches.annotate(host=self._host).order_by("pk").values_list(*fields, *_DETAILS)
        for row in rows.iterator():
            pk, discipline, weight, mark, batch, fixture, is_void, host, time, *about = row
            yield Stored(
                pk,
                self._slugs[discipline],
                _result(time.astimezone(self._zone), *about),
                weight,
                self._present_fingerprints.get(pk, mark),
                batch,
                is_void,
                is_edited=pk in self._edited or fixture is not None,
                is_legacy=mark is not None and batch not in self._listed,
                host=host,
            )


def _result(played_at: datetime, *about: Any, sides: tuple[Side, ...] = ()) -> Result:
    at_home, rated, event, games, outcome, round_label = about
    games, outcome = _games_and_outcome(games, outcome)
    return Result(sides, played_at, at_home, rated, event, games, outcome, round_label)


@lru_cache(maxsize=1000)
def _games_and_outcome(games: str, outcome: str) -> tuple[Games, Outcome]:
    return tuple(map(tuple, json.loads(games))), Outcome(outcome)
