"""Finds which row of a sheet is its header."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from statistics import median_low

from exchange.sheets.reader.cells.dates import looks_like_date
from exchange.sheets.reader.headers.layouts import Layout

Rows = Mapping[int, Sequence[str]]

_NUMBERS = re.compile(r"[\W\d]*\d[\W\d]*")


def find_header_row(rows: Rows, layout_of: Callable[[Sequence[str]], Layout]) -> int:
    """Find the header's number among a sheet's first filled rows, or 0 where there is none."""
    layouts = {number: layout_of(row) for number, row in rows.items()}
    complete = [number for number, layout in layouts.items() if not layout.problem]
    if named := [number for number in complete if not _holds_data(rows[number])]:
        return max(named, key=lambda number: len(layouts[number].columns))
    # A title may be repeated across its row, so equal cells count once.
    widths = {number: len(set(map(str.strip, row)) - {""}) for number, row in rows.items()}
    usual = median_low([width for width in widths.values() if width > 1] or [1])

    def is_wide(number: int) -> bool:
        return 2 * widths[number] > usual

    def recognised(number: int) -> int:
        """Count a row's known headers. A lone one, such as Tournament, may be chance."""
        count = len(layouts[number].columns)
        return count if count > 1 and 2 * count >= widths[number] else 0

    def is_above_data(number: int) -> bool:
        is_data = widths[number] >= usual and _holds_data(rows[number])
        return bool(recognised(number)) or not (
            is_data or (is_wide(number) and _recurs(number, rows))
        )

    # Some columns may be headed by a year or a round's number.
    if (first := next(filter(is_wide, rows), 0)) in complete:
        return first
    top = takewhile(is_above_data, rows)
    candidates = [n for n in top if is_wide(n) and (recognised(n) or not _holds_data(rows[n]))]
    if not candidates or usual == 1:
        return 0
    # A header may leave a cell empty, so a fuller row displaces it only if it is much fuller.
    return max(candidates, key=lambda number: (recognised(number), widths[number] >= 0.75 * usual))


def _holds_data(row: Sequence[str]) -> bool:
    """Whether a row has a number, a score or a date, which no header is."""
    return any(_NUMBERS.fullmatch(cell[:40]) or looks_like_date(cell[:40].strip()) for cell in row)


def _recurs(number: int, rows: Rows) -> bool:
    """Whether a cell comes again further down, as a player's name does and a header does not."""
    own = {cell.strip() for cell in rows[number]} - {""}
    below = (row for other, row in rows.items() if other > number and row != rows[number])
    return any(cell.strip() in own for row in below for cell in row)
