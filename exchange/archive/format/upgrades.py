"""Bringing an archive of an earlier version up to the present one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from exchange.archive.format.document import Archive, EntrantRecord, FixtureRecord, MatchRecord
from exchange.archive.format.files import read_match
from leagues.rules.names import name_key
from leagues.rules.results import Outcome

# A fixture, and the number of the entrant that each player's name belongs to.
_Fixtures = Mapping[tuple[int, int, int] | None, tuple[FixtureRecord, Mapping[str, int]]]


def from_version_1(archive: Archive) -> Archive:
    """Give each match of a tournament its games, outcome and round, which only its fixture had."""
    fixtures: _Fixtures = {
        (position, number, fixture.number): (fixture, entrant_of)
        for position, tournament in enumerate(archive.tournaments, start=1)
        for entrant_of in [_entrant_numbers(tournament.entrants)]
        for number, stage in enumerate(tournament.stages, start=1)
        for fixture in stage.fixtures
    }

    def upgraded(number: int, stored: Any) -> Any:
        if not (isinstance(stored, bytes) and b'"fixture"' in stored):
            return stored  # Most matches, which stay packed.
        match = read_match(stored, number)
        found = fixtures.get(match.fixture)
        return _with_details(match, *found) if found else match

    return replace(archive, matches=[upgraded(*each) for each in enumerate(archive.matches, 1)])


def _entrant_numbers(entrants: list[EntrantRecord]) -> dict[str, int]:
    return {name_key(name): e.number for e in entrants for name in (*e.players, *e.substituted)}


def _with_details(
    match: MatchRecord, fixture: FixtureRecord, entrant_of: Mapping[str, int]
) -> MatchRecord:
    match, card = replace(match, round=fixture.title), fixture.result
    if card is None or match.is_void:
        return match
    order = [
        next((entrant_of[key] for key in map(name_key, side.players) if key in entrant_of), 0)
        for side in match.sides
    ]
    games = card.in_order(order).games if sorted(order) == sorted(card.entrants) else ()
    return replace(match, games=games, outcome=Outcome(card.outcome))
