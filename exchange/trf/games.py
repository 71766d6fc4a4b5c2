"""The player lines of a TRF, and the games on which two such lines agree."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from core.errors import Refusal
from core.messages import gettext as _
from core.messages import ngettext
from exchange.other_tools.reader.notes import Notes
from exchange.trf.report import (
    BYE_CODES,
    DETAILS,
    FIRST_ROUND,
    NAME,
    NUMBER,
    POINTS,
    RANK,
    ROUND_WIDTH,
)
from tournaments.formats.options import MAX_ROUND_ROBIN
from tournaments.formats.pairings import Kind, Pairing

MAX_ROUNDS = 2 * MAX_ROUND_ROBIN

_CELL = re.compile(r"( *[0-9]*) ([WB\- ]) ([10=+\-WDLHFUZ ])  ")
# Files older than the codes for byes give them as results against nobody.
_BYES = {code: kind for kind, code in BYE_CODES.items()} | {
    **dict.fromkeys("+1W", Kind.BYE),
    **dict.fromkeys("=D", Kind.HALF_BYE),
    **dict.fromkeys("-0L ", Kind.ZERO_BYE),
}
_WHITE_FIRST = {"W": 0, "-": 1, " ": 1, "B": 2}
_AS_RATED = str.maketrans("WDL", "1=0")
# The kind of game that a pair of results makes, and the index of its winner.
_GAMES = {
    "10": (Kind.PLAYED, 0),
    "01": (Kind.PLAYED, 1),
    "==": (Kind.PLAYED, None),
    "+-": (Kind.FORFEIT, 0),
    "-+": (Kind.FORFEIT, 1),
    "--": (Kind.FORFEIT, None),
    "00": (Kind.FORFEIT, None),
    "  ": (Kind.PENDING, None),
}
_BOTH_LOST = _("A game that both players lost counts as a double forfeit.")
_NO_COLOURS = _("In a game without colours, the player with the lower number is given White.")
_NO_OPPONENT = _("Line %(line)d, round %(round)d: there is no opponent numbered %(opponent)d.")
_NO_SUCH_GAME = _(
    "Line %(line)d, round %(round)d: the opponent, on line %(other)d, has no such game."
)
_SAME_COLOUR = _(
    "Line %(line)d, round %(round)d: the opponent, on line %(other)d, has the same colour."
)
_RESULTS_DISAGREE = _(
    "Line %(line)d, round %(round)d: “%(own)s” does not go with the opponent’s “%(other)s”."
)


class RoundCell(NamedTuple):
    opponent: int
    colour: str
    result: str


@dataclass(frozen=True)
class PlayerLine:
    line: int
    number: int
    name: str
    points: float | None
    cells: dict[int, RoundCell]
    rank: int | None
    has_details: bool


def player_line(line: int, text: str) -> PlayerLine:
    try:
        return _player_line(line, text)
    except Refusal:
        # Some programs pad a name to its width in bytes, which an accent leaves short in letters.
        name = text.encode()[NAME].decode(errors="ignore")
        rest = text[NAME.start + len(name) :]
        with suppress(Refusal):
            return _player_line(line, (text[: NAME.start] + name).ljust(NAME.stop) + rest)
        raise


def _player_line(line: int, text: str) -> PlayerLine:
    if not re.fullmatch(r" *[1-9][0-9]* *", text[NUMBER].lstrip("0")):
        message = _("Line %(line)d: columns 5 to 8 must hold the player’s number.")
        raise Refusal(message % {"line": line})
    points = text[POINTS].strip().replace(",", ".")
    if not re.fullmatch(r"([0-9]*\.?[0-9]+)?", points):
        message = _("Line %(line)d: columns 81 to 84 must hold the player’s points.")
        raise Refusal(message % {"line": line})
    rank = re.search("[0-9]+", text[RANK])
    return PlayerLine(
        line,
        int(text[NUMBER]),
        text[NAME],
        float(points) if points else None,
        dict(_cells(line, text)),
        int(rank[0]) if rank else None,
        has_details=any(text[columns].strip(" 0/.-") for columns in DETAILS),
    )


def round_columns(text: str) -> Iterator[tuple[int, str]]:
    """Yield each round's number and its columns of a line, unless they are blank."""
    for number, start in enumerate(range(FIRST_ROUND, len(text), ROUND_WIDTH), start=1):
        columns = text[start : start + ROUND_WIDTH]
        if columns.strip():
            yield number, columns.ljust(ROUND_WIDTH)


def _cells(line: int, text: str) -> Iterator[tuple[int, RoundCell]]:
    for number, columns in round_columns(text):
        if number > MAX_ROUNDS:
            message = ngettext(
                "Line %(line)d: a tournament has at most %(count)s round.",
                "Line %(line)d: a tournament has at most %(count)s rounds.",
                MAX_ROUNDS,
            )
            raise Refusal(message % {"line": line, "count": MAX_ROUNDS})
        found = _CELL.fullmatch(columns.upper())
        if not found:
            message = _(
                "Line %(line)d: round %(round)d reads “%(text)s”, not an opponent, a colour "
                "and a result in their columns."
            )
            raise Refusal(message % {"line": line, "round": number, "text": columns.strip()})
        yield number, RoundCell(int(found[1].strip() or 0), found[2], found[3])


def games(players: Sequence[PlayerLine], notes: Notes) -> Iterator[tuple[Pairing, bool]]:
    """Yield each pairing once, and whether it is unrated. Players are renumbered from 1."""
    by_number = {player.number: (index, player) for index, player in enumerate(players, start=1)}
    for index, player in enumerate(players, start=1):
        for number, cell in player.cells.items():
            if not cell.opponent:
                yield Pairing(number, index, kind=_BYES[cell.result]), False
                continue
            where = {"line": player.line, "round": number}
            if cell.opponent not in by_number or cell.opponent == player.number:
                raise Refusal(_NO_OPPONENT % (where | {"opponent": cell.opponent}))
            other_index, other = by_number[cell.opponent]
            reply = other.cells.get(number)
            if reply is None or reply.opponent != player.number:
                raise Refusal(_NO_SUCH_GAME % (where | {"other": other.line}))
            if cell.colour == reply.colour and cell.colour in "WB":
                raise Refusal(_SAME_COLOUR % (where | {"other": other.line}))
            if (_WHITE_FIRST[cell.colour], index) < (_WHITE_FIRST[reply.colour], other_index):
                results = cell.result + reply.result
                pairing, unrated = _game(player.line, number, (index, other_index), results)
                if results.translate(_AS_RATED) == "00":
                    notes.add(_BOTH_LOST, player.line, other.line)
                if pairing.kind is Kind.PLAYED and cell.colour != "W" and reply.colour != "B":
                    notes.add(_NO_COLOURS, player.line, other.line)
                yield pairing, unrated


def _game(line: int, number: int, sides: tuple[int, int], results: str) -> tuple[Pairing, bool]:
    as_rated = results.translate(_AS_RATED)
    if as_rated not in _GAMES:
        values = {"line": line, "round": number, "own": results[0], "other": results[1]}
        raise Refusal(_RESULTS_DISAGREE % values)
    kind, winner = _GAMES[as_rated]
    pairing = Pairing(number, *sides, kind, None if winner is None else sides[winner])
    return pairing, as_rated != results
