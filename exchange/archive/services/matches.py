"""Writing an archive's matches, a few thousand sides at a time."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils import timezone

from core.bulk import insert_rows, reserve_ids, update_rows
from core.errors import Refusal
from exchange.archive.format.document import MatchRecord
from exchange.archive.format.files import faults_at, look_up, read_match
from exchange.archive.format.matches import fingerprint_from_text, result_of
from exchange.archive.services.players import player_id_of
from exchange.archive.services.sections import Contents
from jobs.run import Progress
from leagues.models import Match, Participation
from leagues.rules.results import MAX_MATCH_WEIGHT, Result, check_time
from leagues.services.drafts import step
from leagues.services.matches import (
    DETAIL_FIELDS,
    PARTICIPATION_FIELDS,
    detail_values,
    participation_rows,
)
from tournaments.formats.result_cards import ResultCard
from tournaments.models import Fixture

SIDES_AT_ONCE = 4000

_AS_ARCHIVED = ("played_at", "first_side_at_home", "is_rated", "is_void", "event", "weight")
_FIELDS = ("id", "discipline_id", "fixture_id", "fingerprint", *_AS_ARCHIVED, *DETAIL_FIELDS)


class _Checked(NamedTuple):
    values: tuple[Any, ...]
    result: Result
    player_ids: Mapping[str, int]
    # The fixture whose result it is. A void match is nobody's.
    decides: int | None


class _Place(NamedTuple):
    fixture_id: int
    discipline_id: int
    was_played: bool


class MatchWriter:
    def __init__(self, contents: Contents, player_ids: Mapping[str, int]) -> None:
        self._contents = contents
        self._by_key = player_ids
        self._by_name: dict[int, dict[str, int]] = defaultdict(dict)  # For each discipline.
        self._places = _places(contents)
        self._decided: set[int] = set()
        self._now = timezone.now()

    def write(self, records: Sequence[Any], progress: Progress) -> Sequence[int]:
        """Gives their ids. They are read and checked between transactions, while others write."""
        match_ids = array("q")
        for portion in self._portions(records):
            with step(self._contents.league):
                match_ids.extend(self._insert(portion))
            progress(len(match_ids), len(records), "Saving the matches")
        return match_ids

    def _portions(self, records: Sequence[Any]) -> Iterator[list[_Checked]]:
        portion, sides = [], 0
        for number, stored in enumerate(records, start=1):
            record = read_match(stored, number)
            with faults_at(f"matches, no. {number}"):
                portion.append(self._check(record))
            sides += len(record.sides)
            if sides >= SIDES_AT_ONCE or number == len(records):
                yield portion
                portion, sides = [], 0

    def _check(self, record: MatchRecord) -> _Checked:
        discipline = look_up(self._contents.disciplines, record.discipline, "discipline")
        result = result_of(record)
        check_time(record.played_at, self._now)
        if not 0 <= record.weight <= MAX_MATCH_WEIGHT:
            raise Refusal(f"The weight must be from 0 to {MAX_MATCH_WEIGHT}.")
        player_ids = self._by_name[discipline.pk]
        for name in (player.name for side in result.sides for player in side.players):
            if name not in player_ids:
                player_ids[name] = player_id_of(self._by_key, name, discipline)
        fixture_id = self._fixture_of(record, discipline.pk)
        values = (
            *(discipline.pk, fixture_id, fingerprint_from_text(record.fingerprint)),
            *(getattr(record, name) for name in _AS_ARCHIVED),
            *detail_values(result),
        )
        return _Checked(values, result, player_ids, None if record.is_void else fixture_id)

    def _fixture_of(self, record: MatchRecord, discipline_id: int) -> int | None:
        if record.fixture is None:
            return None
        place = look_up(self._places, record.fixture, "fixture")
        if not record.is_void:
            is_open = place.was_played and place.fixture_id not in self._decided
            if not is_open or place.discipline_id != discipline_id:
                raise Refusal("It is not the result of the fixture that it names.")
            self._decided.add(place.fixture_id)
        return place.fixture_id

    def _insert(self, portion: list[_Checked]) -> Sequence[int]:
        ids = reserve_ids(Match, len(portion))
        matches, participations, decided = [], [], []
        for pk, (values, result, player_ids, fixture_id) in zip(ids, portion, strict=True):
            matches.append((pk, *values))
            participations += participation_rows(pk, result, player_ids)
            if fixture_id:
                decided.append(Fixture(pk=fixture_id, match_id=pk))
        insert_rows(Match, _FIELDS, matches)
        insert_rows(Participation, PARTICIPATION_FIELDS, participations)
        update_rows(Fixture, ["match_id"], decided)
        return ids


def _places(contents: Contents) -> dict[tuple[int, int, int], _Place]:
    return {
        (position, stage, number): _Place(
            pk,
            tournament.discipline_id,
            card is not None and ResultCard.from_json(card).outcome.was_played,
        )
        for position, tournament in enumerate(contents.tournaments, start=1)
        for pk, stage, number, card in tournament.fixtures.values_list(
            "pk", "stage__number", "number", "result"
        )
    }
