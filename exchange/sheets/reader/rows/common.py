"""What both shapes of results share: the league's context, the match read, and common columns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import lru_cache
from typing import NamedTuple, TypeVar

from exchange.sheets.reader.cells.dates import DateOrder, at_time, date_order, read_date
from exchange.sheets.reader.cells.text import read_flag, read_name, read_text
from exchange.sheets.reader.sheet import Sheet
from leagues.rules.results import Result, check_event, check_round

_Answer = TypeVar("_Answer")


@dataclass(frozen=True)
class Context:
    """What a reader must know of the league."""

    zone: tzinfo
    now: datetime
    order: DateOrder | None = None
    # Both take a discipline's name, which is empty where the file gives none.
    lowest_wins: Callable[[str], bool] = field(default=lambda discipline: False)
    check: Callable[[str, Result], None] = field(default=lambda discipline, result: None)


class ReadMatch(NamedTuple):
    row: int
    discipline: str
    result: Result
    # How much the match counts in ratings, as a tournament's matches may count for more.
    weight: float = 1.0
    # Its number in the order of play, where the sheet gives one.
    number: int | None = None


def remembering(read: Callable[..., _Answer]) -> Callable[..., _Answer]:
    """Cache a reader of cells. Cells repeat, so this saves time and lets results share parts."""
    return lru_cache(maxsize=200_000)(read)


class Circumstances:
    """Reads the columns that any shape may have."""

    FIELDS = ("date", "time", "discipline", "event", "round", "neutral", "rated")

    def __init__(self, sheet: Sheet, context: Context) -> None:
        self._context = context
        self._from_1904 = sheet.table.dates_from_1904
        self._dated = "date" in sheet.layout.columns
        self._order = context.order or (date_order(sheet.cells("date")) if self._dated else None)
        self._has_home = "neutral" in sheet.layout.columns or sheet.layout.says_home_and_away
        self.played_at = remembering(self._played_at)
        self.discipline = remembering(lambda cell: read_name(cell) if cell else "")
        self.event = remembering(_event)
        self.round = remembering(_round)
        self.at_home = remembering(self._at_home)
        self.rated = remembering(lambda cell: read_flag(cell, "rated", default=True))

    def _played_at(self, date: str, time: str) -> datetime | None:
        if not self._dated:
            return None
        zone, now = self._context.zone, self._context.now
        day = read_date(date, self._order, zone, now, from_1904=self._from_1904)
        return at_time(day, time) if time else day

    def _at_home(self, neutral: str) -> bool:
        return self._has_home and not read_flag(neutral, "neutral", default=False)


def match_number(cell: str) -> int | None:
    return int(cell) if cell.isdecimal() and len(cell) < 20 else None


def _event(cell: str) -> str:
    event = read_text(cell, "event")
    check_event(event)
    return event


def _round(cell: str) -> str:
    label = read_text(cell, "round")
    check_round(label)
    return label
