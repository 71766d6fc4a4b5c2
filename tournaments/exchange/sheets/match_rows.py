"""Reads a sheet that has a row for each match."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.errors import Refusal
from tournaments.exchange.sheets.cells import Numbers, read_name
from tournaments.exchange.sheets.layouts import Shape
from tournaments.exchange.sheets.reading import Circumstances, Context, ReadMatch, remembering
from tournaments.exchange.sheets.scores import (
    RESULT_WORDS,
    WINNER_WORDS,
    Ending,
    Score,
    Verdict,
    read_score,
    verdict_word,
)
from tournaments.exchange.sheets.sheet import Progress, Sheet
from tournaments.exchange.sheets.tables import BadRows, quoted
from tournaments.exchange.sheets.writing import without_guard
from tournaments.names import name_key
from tournaments.results import MAX_PARTICIPANTS, Participant, Result, Side, settle

# A plus sign joins team-mates, unless it starts the cell or is doubled, as in C++.
_JOIN = re.compile(r"(?<=[^+'])\+(?!\+)")


class _Team(NamedTuple):
    players: tuple[Participant, ...]
    keys: frozenset[str]


def read_match_rows(
    sheet: Sheet, context: Context, bad_rows: BadRows, progress: Progress | None
) -> Iterator[ReadMatch]:
    reader = _Reader(sheet, context)
    for number, cells in sheet.rows(reader.fields, bad_rows, progress):
        try:
            yield reader.read(number, cells)
        except Refusal as refusal:
            bad_rows.add(number, refusal.message)


class _Reader:
    def __init__(self, sheet: Sheet, context: Context) -> None:
        self._context = context
        self._winner_is_a = sheet.layout.shape is Shape.WINNERS
        sides = ("winner", "loser") if self._winner_is_a else ("side_a", "side_b")
        outcome = ("score_a", "score_b", "score", "winner", "result")
        self.fields = (*Circumstances.FIELDS, *sides, "partner_a", "partner_b", *outcome)
        self._about = Circumstances(sheet, context)
        self._numbers = Numbers(sheet, "score_a", "score_b")
        # Beside Home and Away, A stands for the away side.
        self._own_words = {"a": Verdict.B_WON} if sheet.layout.says_home_and_away else {}
        self._team = remembering(_team)
        self._score = remembering(self._read_score)
        self._side = remembering(self._make_side)

    def read(self, number: int, cells: tuple[str, ...]) -> ReadMatch:
        date, time, discipline, event, neutral, rated, a, b, partner_a, partner_b = cells[:10]
        score_a, score_b, both_scores, winner, outcome = cells[10:]
        about = self._about
        played_at, discipline = about.played_at(date, time), about.discipline(discipline)
        team_a, team_b = self._team(a, partner_a), self._team(b, partner_b)
        verdict = Verdict.A_WON if self._winner_is_a else self._winner(winner, team_a, team_b)
        if outcome:
            if told := self._verdict(outcome, RESULT_WORDS, team_a, team_b):
                verdict = _agreed(verdict, told)
            else:
                both_scores = outcome
        score = self._score(score_a, score_b, both_scores)
        place_a, place_b = _outcome(score, verdict, self._context.lowest_wins(discipline)).value
        sides = (
            self._side(a, partner_a, place_a, score.a),
            self._side(b, partner_b, place_b, score.b),
        )
        is_rated = about.rated(rated) and score.ending is not Ending.WALKOVER
        result = Result(sides, played_at, about.at_home(neutral), is_rated, about.event(event))
        # All else that `settle` checks has been read into the parts, and most rows can skip it.
        size = len(team_a.players) + len(team_b.players)
        if len(team_a.keys | team_b.keys) < size or size > MAX_PARTICIPANTS:
            settle(result)
        self._context.check(discipline, result)
        return ReadMatch(number, discipline, result)

    def _make_side(self, cell: str, partner: str, place: int, score: float | None) -> Side:
        return Side(self._team(cell, partner).players, place, score)

    def _read_score(self, score_a: str, score_b: str, both: str) -> Score:
        if not (score_a or score_b):
            return read_score(both)
        if not (score_a and score_b):
            raise Refusal("One side's score is missing.")
        return Score(self._numbers.read(score_a, "score"), self._numbers.read(score_b, "score"))

    def _winner(self, cell: str, a: _Team, b: _Team) -> Verdict | None:
        if not cell:
            return None
        if verdict := self._verdict(cell, WINNER_WORDS, a, b):
            return verdict
        raise Refusal(f"The winner {quoted(cell)} is neither side's name, nor 1, 2 or draw.")

    def _verdict(self, cell: str, words: dict[str, Verdict], a: _Team, b: _Team) -> Verdict | None:
        named = {name_key(without_guard(name)) for name in _JOIN.split(cell)}
        if named <= a.keys:
            return Verdict.A_WON
        if named <= b.keys:
            return Verdict.B_WON
        word = verdict_word(cell)
        return self._own_words.get(word) or words.get(word)


def _team(cell: str, partner: str) -> _Team:
    names = [*_JOIN.split(cell), *([partner] if partner else [])]
    players = tuple(Participant(read_name(name.strip())) for name in names)
    keys = frozenset(name_key(player.name) for player in players)
    if keys == {"bye"}:
        raise Refusal("It is a bye, not a match.")
    return _Team(players, keys)


def _outcome(score: Score, named: Verdict | None, lowest_wins: bool) -> Verdict:
    """A named winner settles a level score or a retirement, but cannot overturn a score."""
    if score.verdict:
        return _agreed(named, score.verdict)
    if score.a is None or score.b is None or score.ending is Ending.RETIRED:
        if named:
            return named
        raise Refusal("It has no result." if score == Score() else "It does not say who won.")
    if score.a == score.b:
        return named or Verdict.DRAW
    return _agreed(named, Verdict.A_WON if (score.a < score.b) == lowest_wins else Verdict.B_WON)


def _agreed(named: Verdict | None, shown: Verdict) -> Verdict:
    if named and named is not shown:
        raise Refusal("The winner and the score disagree.")
    return shown
