"""Reads the cells that say how a match between two sides went."""

import re
from enum import Enum, auto
from typing import NamedTuple

from core.errors import Refusal
from tournaments.exchange.sheets.cells import plain, turned_into_date
from tournaments.exchange.sheets.dates import could_be_serial, looks_like_date
from tournaments.exchange.sheets.tables import quoted


class Verdict(Enum):
    """Each value is the places of sides A and B."""

    A_WON = (1, 2)
    B_WON = (2, 1)
    DRAW = (1, 1)


class Ending(Enum):
    PLAYED = auto()
    RETIRED = auto()
    WALKOVER = auto()


class Score(NamedTuple):
    a: float | None = None
    b: float | None = None
    ending: Ending = Ending.PLAYED
    # Set where the cell names the winner and no score, as a forfeit does.
    verdict: Verdict | None = None


_POINTS = r"(-?\d{1,9}(?:[.,]\d{1,9})?)"
_PAIR = re.compile(f"{_POINTS}[-:]{_POINTS}")
# 7-6(5) and 7-6 (7-5) give a tie-break's points, and 2-1 (1-0) the score at half-time.
_SET = re.compile(r"\[?(\d{1,3})[-:](\d{1,3})\]?( ?\(\d+(?:[-:]\d+)?\))?(?:[ ,;/]+|$)")
_RETIRED = re.compile(r" *\b(ret|retd|retired|rtd|def)\.?$")
_WALKOVERS: dict[str, Verdict | None] = {
    **dict.fromkeys(["0--1", "+:-", "+/-", "+-", "+--", "1-0ff", "1f-0f"], Verdict.A_WON),
    **dict.fromkeys(["-1-0", "-:+", "-/+", "-+", "--+", "0-1ff", "0f-1f"], Verdict.B_WON),
    **dict.fromkeys(["w/o", "wo", "w.o.", "walkover", "forfeit"]),
}
_DRAWS = dict.fromkeys(["draw", "drawn", "d", "tie", "tied", "x", "=", "0.5", "0,5"], Verdict.DRAW)
_SIDE_WORDS = {
    **dict.fromkeys(["a", "h", "home", "white"], Verdict.A_WON),
    **dict.fromkeys(["b", "away", "black"], Verdict.B_WON),
    **_DRAWS,
}
WINNER_WORDS = {
    **_SIDE_WORDS,
    **{f"{noun}{mark}": Verdict.A_WON for noun in ("", "player", "team", "side") for mark in "1a"},
    **{f"{noun}{mark}": Verdict.B_WON for noun in ("", "player", "team", "side") for mark in "2b"},
}
# A result is told from side A's point of view, so 1 is a win here, and 2 means nothing.
RESULT_WORDS = {
    **_SIDE_WORDS,
    **dict.fromkeys(["1", "w", "win", "won"], Verdict.A_WON),
    **dict.fromkeys(["0", "l", "loss", "lost", "lose"], Verdict.B_WON),
}


def verdict_word(cell: str) -> str:
    """A cell as the tables of words spell it."""
    return plain(cell).replace(" ", "").removesuffix(".0").rstrip(".")


def read_score(cell: str) -> Score:
    """Both sides' scores from one cell. Several sets give the number that each side won."""
    if not cell:
        return Score()
    text = " ".join(plain(cell.lstrip("'")).split()) if len(cell) <= 200 else ""
    if (squeezed := text.replace(" ", "")) in _WALKOVERS:
        return Score(ending=Ending.WALKOVER, verdict=_WALKOVERS[squeezed])
    text, retired = _RETIRED.subn("", re.sub(" ?([-:]) ?", r"\1", text))
    points = _points("0.5-0.5" if text in ("1/2-1/2", "1/2:1/2") else text)
    if points:
        return Score(*points, Ending.RETIRED if retired else Ending.PLAYED)
    if looks_like_date(cell) or could_be_serial(cell):
        raise turned_into_date(cell, "score")
    raise Refusal(f"The score {quoted(cell)} should look like 11-7, ½-½ or 6-3 4-6 7-5.")


def _points(text: str) -> tuple[float, float] | None:
    if pair := _PAIR.fullmatch(text):
        return float(pair[1].replace(",", ".")), float(pair[2].replace(",", "."))
    if not text or _SET.sub("", text):
        return None
    sets = [(float(a), float(b), aside) for a, b, aside in _SET.findall(text)]
    if any(a == b and aside for a, b, aside in sets):
        # After a level score, brackets may hold a shoot-out or the score at half-time.
        return None
    if len(sets) == 1:
        return sets[0][:2]
    return float(sum(a > b for a, b, _ in sets)), float(sum(b > a for a, b, _ in sets))
