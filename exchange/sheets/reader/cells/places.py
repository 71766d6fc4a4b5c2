"""Reads where a participant finished."""

import re

from core.errors import Refusal
from core.messages import gettext as _
from exchange.sheets.reader.cells.text import plain
from exchange.sheets.reader.tables import quoted

# Both sort after any real place.
UNPLACED, ABSENT = 10**7, 10**7 + 1
STATUSES = {
    **dict.fromkeys(["dnf", "dsq", "dq", "nc", "ex", "ret"], UNPLACED),
    **dict.fromkeys(["dns", "dnq", "dnpq", "dnp"], ABSENT),
}

_PLACE = re.compile(r"[=t#p]?(\d{1,6})(?:[.,]0*|st|nd|rd|th)?=?")
_PLACE_WORDS = {
    **STATUSES,
    **dict.fromkeys(["w", "win", "won", "d", "draw"], 1),
    **dict.fromkeys(["l", "loss", "lost"], 2),
}


def read_place(cell: str) -> int | None:
    if place := _place(cell):
        return place
    if cell:
        message = _("The place %(cell)s should be a number from 1, or a word such as DNF.")
        raise Refusal(message % {"cell": quoted(cell)})
    return None


def is_place(cell: str) -> bool:
    return bool(_place(cell))


def is_status(cell: str) -> bool:
    return plain(cell) in STATUSES


def _place(cell: str) -> int | None:
    text = plain(cell).replace(" ", "")
    found = _PLACE.fullmatch(text)
    return int(found[1]) if found else _PLACE_WORDS.get(text.replace(".", ""))
