"""A grid of text cells, and the rows of it that could not be read."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from core.errors import Refusal

MAX_ROWS = 2_000_000
# A header, and any title above it, lie within this many rows of the top.
HEAD_ROWS = 50
MAX_LISTED_BAD_ROWS = 1000


@dataclass(frozen=True)
class Table:
    """Rows are made afresh for each pass, so that a large file is never held as cells."""

    rows: Callable[[], Iterator[list[str]]]
    height: int
    usual_decimal_mark: str = "."
    # Of a workbook: this sheet's name, and the names of all that are visible.
    name: str = ""
    sheet_names: tuple[str, ...] = ()
    # Whether a workbook counts its days from 1904, as Excel for the Mac once did.
    dates_from_1904: bool = False
    # The encoding of a text file that is not Unicode, as Python names it. Otherwise empty.
    encoding: str = ""
    # The names of the columns, for a file that has no row of them.
    headers: tuple[str, ...] = ()
    # Whether a plus sign joins team-mates.
    has_teams: bool = True
    # For the report: what was decided in making rows of the file.
    notes: tuple[str, ...] = ()


class BadRow(NamedTuple):
    number: int
    cause: str

    def __str__(self) -> str:
        return f"Row {self.number}: {self.cause}"


@dataclass
class BadRows:
    """Counts every bad row, and keeps as many as anyone would read."""

    count: int = 0
    _listed: list[BadRow] = field(default_factory=list)

    def add(self, number: int, cause: str) -> None:
        self.count += 1
        if self.count <= MAX_LISTED_BAD_ROWS:
            self._listed.append(BadRow(number, cause))

    @property
    def listed(self) -> list[BadRow]:
        return sorted(self._listed)

    def lines(self) -> list[str]:
        unlisted = self.count - len(self._listed)
        return [*map(str, self.listed), *([f"And {unlisted:,} more."] if unlisted else [])]


def check_height(height: int) -> None:
    if height > MAX_ROWS + HEAD_ROWS:
        raise Refusal(f"A file can have at most {MAX_ROWS:,} rows.", field="file")


def quoted(cell: str) -> str:
    """A cell as a message shows it: short, and with nothing that a terminal would obey."""
    shown = re.sub(r"[\x00-\x1f\x7f-\x9f]", "�", " ".join(cell.split()))
    return f"“{shown if len(shown) <= 40 else shown[:39] + '…'}”"
