"""A grid of text cells, which every kind of file is turned into."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from core.errors import Refusal
from core.messages import Text, ngettext

MAX_ROWS = 2_000_000
# A header, and any title above it, lie within this many rows of the top.
HEAD_ROWS = 50


@dataclass(frozen=True)
class Table:
    """A file's rows. They are made afresh for each pass, so that few are in memory at once."""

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
    notes: tuple[Text, ...] = ()


def check_height(height: int) -> None:
    if height > MAX_ROWS + HEAD_ROWS:
        message = ngettext(
            "A file can have at most %(count)s row.",
            "A file can have at most %(count)s rows.",
            MAX_ROWS,
        )
        raise Refusal(message % {"count": MAX_ROWS}, field="file")


def quoted(cell: str) -> str:
    """Quote a cell for a message: short, and with nothing that a terminal would obey."""
    shown = re.sub(r"[\x00-\x1f\x7f-\x9f]", "�", " ".join(cell.split()))
    return f"“{shown if len(shown) <= 40 else shown[:39] + '…'}”"
