"""Reads a sheet that has a row for each participant, and gathers the rows into matches."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from core.errors import Refusal
from tournaments.exchange.sheets.cells import Numbers, plain, read_name
from tournaments.exchange.sheets.reading import Circumstances, Context, ReadMatch, remembering
from tournaments.exchange.sheets.sheet import Progress, Sheet
from tournaments.exchange.sheets.tables import BadRows, quoted
from tournaments.names import name_key
from tournaments.results import (
    MAX_MATCH_WEIGHT,
    Participant,
    Result,
    Side,
    competition_ranks,
    settle,
)

_FIELDS = (
    *Circumstances.FIELDS,
    "match",
    "match_weight",
    "player",
    "weight",
    "side",
    "place",
    "score",
)

_PLACE = re.compile(r"[=t#p]?(\d{1,6})(?:[.,]0*|st|nd|rd|th)?=?")
# Both sort after any real place.
_UNPLACED, _ABSENT = 10**7, 10**7 + 1
_STATUSES = {
    **dict.fromkeys(["dnf", "dsq", "dq", "nc", "ex", "ret"], _UNPLACED),
    **dict.fromkeys(["dns", "dnq", "dnpq", "dnp"], _ABSENT),
}
_PLACE_WORDS = {
    **_STATUSES,
    **dict.fromkeys(["w", "win", "won", "d", "draw"], 1),
    **dict.fromkeys(["l", "loss", "lost"], 2),
}


class _Finish(NamedTuple):
    place: int | None
    score: float | None


class _Entry(NamedTuple):
    row: int
    player: Participant
    side: str
    finish: _Finish


class _Occasion(NamedTuple):
    """With a match's number, this tells it apart: many clubs count from 1 every evening."""

    played_at: datetime | None
    discipline: str
    event: str


@dataclass(slots=True)
class _Match:
    occasion: _Occasion
    at_home: bool
    rated: bool
    weight: float
    entries: list[_Entry] = field(default_factory=list)


def read_participant_rows(
    sheet: Sheet, context: Context, bad_rows: BadRows, progress: Progress | None
) -> Iterator[ReadMatch]:
    gatherer = _Gatherer(sheet, context)
    for number, cells in sheet.rows(_FIELDS, bad_rows, progress):
        try:
            gatherer.add(number, cells)
        except Refusal as refusal:
            bad_rows.add(number, refusal.message)
    share = remembering(lambda side: side)
    for match in gatherer.drain():
        played_at, discipline, event = match.occasion
        first_row = match.entries[0].row
        lowest_wins = context.lowest_wins(discipline)
        try:
            sides = _sides(_starters(match.entries, lowest_wins, bad_rows), lowest_wins)
            sides = tuple(map(share, settle(Result(sides), lowest_wins=lowest_wins).sides))
            result = Result(sides, played_at, match.at_home, match.rated, event)
            context.check(discipline, result)
        except Refusal as refusal:
            bad_rows.add(first_row, f"The match that starts here is left out. {refusal.message}")
        else:
            yield ReadMatch(first_row, discipline, result, match.weight)


class _Gatherer:
    """The rows of a match need not be next to each other."""

    def __init__(self, sheet: Sheet, context: Context) -> None:
        self._about = Circumstances(sheet, context)
        self._numbers = Numbers(sheet, "score", "weight", "match_weight")
        self._matches: dict[tuple[str, _Occasion], _Match] = {}
        self._latest: dict[str, _Match] = {}
        self._player = remembering(self._read_player)
        self._finish = remembering(self._read_finish)
        self._side = remembering(name_key)

    def add(self, number: int, cells: tuple[str, ...]) -> None:
        date, time, discipline, event, neutral, rated, label, match_weight = cells[:8]
        name, weight, side, place, score = cells[8:]
        if not label:
            raise Refusal("It does not say which match it belongs to.")
        entry = _Entry(
            number, self._player(name, weight), self._side(side), self._finish(place, score)
        )
        label = name_key(label)
        occasion = self._occasion(self._latest.get(label), date, time, discipline, event)
        match = self._matches.get((label, occasion))
        if match is None:
            at_home, is_rated = self._about.at_home(neutral), self._about.rated(rated)
            match = _Match(occasion, at_home, is_rated, self._match_weight(match_weight))
            self._matches[label, occasion] = match
        self._latest[label] = match
        match.entries.append(entry)

    def drain(self) -> Iterator[_Match]:
        """The matches in the order of their first rows, each let go once it has been given."""
        matches = list(reversed(self._matches.values()))
        self._matches.clear()
        self._latest.clear()
        while matches:
            yield matches.pop()

    def _occasion(
        self, latest: _Match | None, date: str, time: str, discipline: str, event: str
    ) -> _Occasion:
        """What is written only on a match's first row holds for its other rows."""
        about, earlier = self._about, latest.occasion if latest else None
        played_at = earlier.played_at if earlier and not date else about.played_at(date, time)
        discipline, event = about.discipline(discipline), about.event(event)
        if earlier and earlier.played_at == played_at:
            return _Occasion(played_at, discipline or earlier.discipline, event or earlier.event)
        return _Occasion(played_at, discipline, event)

    def _match_weight(self, cell: str) -> float:
        weight = self._numbers.read(cell, "match weight")
        if weight is not None and not 0 <= weight <= MAX_MATCH_WEIGHT:
            raise Refusal(f"The match weight {quoted(cell)} must be from 0 to {MAX_MATCH_WEIGHT}.")
        return 1.0 if weight is None else weight

    def _read_player(self, name: str, weight: str) -> Participant:
        share = self._numbers.read(weight.removesuffix("%").strip(), "weight")
        if share is not None and weight.endswith("%"):
            share /= 100
        if share is not None and not 0 <= share <= 1:
            raise Refusal(f"The weight {quoted(weight)} must be from 0 to 1.")
        return Participant(read_name(name), 1.0 if share is None else share)

    def _read_finish(self, place: str, score: str) -> _Finish:
        if status := _STATUSES.get(plain(score)):
            return _Finish(_place(place) or status, None)
        return _Finish(_place(place), self._numbers.read(score, "score"))


def _place(cell: str) -> int | None:
    if not cell:
        return None
    text = plain(cell).replace(" ", "")
    if (found := _PLACE.fullmatch(text)) and int(found[1]):
        return int(found[1])
    if place := _PLACE_WORDS.get(text.replace(".", "")):
        return place
    raise Refusal(f"The place {quoted(cell)} should be a number from 1, or a word such as DNF.")


def _starters(entries: list[_Entry], lowest_wins: bool, bad_rows: BadRows) -> list[_Entry]:
    """Those who took part, each with the better of their rows if they are listed twice."""
    best: dict[str, _Entry] = {}
    for entry in sorted(entries, key=lambda entry: _standing(entry.finish, lowest_wins)):
        kept = best.setdefault(name_key(entry.player.name), entry)
        if kept is not entry:
            cause = f"{entry.player.name} is in this match twice, here and in row {kept.row}."
            bad_rows.add(entry.row, cause)
    return sorted(entry for entry in best.values() if entry.finish.place != _ABSENT)


def _standing(finish: _Finish, lowest_wins: bool) -> tuple[int, float]:
    """Lower is better. A row without a place or a score is worse than a row with either."""
    if finish.score is None:
        return finish.place or _ABSENT, float("inf")
    return finish.place or _UNPLACED - 1, finish.score if lowest_wins else -finish.score


def _sides(entries: list[_Entry], lowest_wins: bool) -> tuple[Side, ...]:
    teams: dict[str | int, list[_Entry]] = {}
    for entry in entries:
        teams.setdefault(entry.side or entry.row, []).append(entry)
    finishes = [_team_finish(team) for team in teams.values()]
    places = [finish.place for finish in finishes]
    if set(places) == {None, _UNPLACED}:
        # The finishers have only scores, so they need places to stand ahead of the others.
        standings = [_standing(finish, lowest_wins) for finish in finishes]
        order = sorted(standings)
        places = list(competition_ranks([order.index(standing) for standing in standings]))
    return tuple(
        Side(tuple(entry.player for entry in team), place, finish.score)
        for team, place, finish in zip(teams.values(), places, finishes, strict=True)
    )


def _team_finish(team: list[_Entry]) -> _Finish:
    places = {entry.finish.place for entry in team} - {None}
    scores = {entry.finish.score for entry in team} - {None}
    if not places and not scores:
        raise Refusal(f"{team[0].player.name}, in row {team[0].row}, has no place and no score.")
    if len(places) > 1 or len(scores) > 1:
        rows = ", ".join(str(entry.row) for entry in team[:10])
        raise Refusal(f"Rows {rows} are one side, but have different places or scores.")
    return _Finish(next(iter(places), None), next(iter(scores), None))
