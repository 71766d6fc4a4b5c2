"""Reads text whose cells are parted by commas, semicolons, tabs or bars."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from core.errors import Refusal
from core.messages import gettext as _
from core.messages import ngettext
from exchange.sheets.reader.tables import HEAD_ROWS, Table, check_height
from exchange.text import Lines

MAX_LINE_LENGTH = 100_000

_SEPARATORS = ",;\t|"
_EXCEL_HINT = re.compile(r'"?sep=(.)', re.IGNORECASE)
# How JSON and a TRF begin.
_NO_SHEET = re.compile(r'[\s\[]*\{\s*"|(?:.*\n)*?001 [ \d]{3}\d .{70}')
# Read after the last line. An open quote swallows it, along with the rest of the file.
_END = "\uffff"


def delimited_table(lines: Lines) -> Table:
    height = _height(lines)
    head = list(islice(lines, 2 * HEAD_ROWS))
    if _NO_SHEET.match("".join(head)):
        message = _(
            "This is JSON or a TRF, not a spreadsheet. Import it as a tournament or a league."
        )
        raise Refusal(message, field="file")
    separator = _separator(head)
    # Excel parts cells with semicolons exactly where the comma is the decimal mark.
    mark = "," if separator == ";" else "."
    return Table(lambda: _rows(lines, separator), height, mark, encoding=lines.encoding)


def _height(lines: Lines) -> int:
    height = 0
    for height, line in enumerate(lines, start=1):
        check_height(height)
        if len(line) > MAX_LINE_LENGTH:
            message = ngettext(
                "Row %(row)d is longer than %(count)s character.",
                "Row %(row)d is longer than %(count)s characters.",
                MAX_LINE_LENGTH,
            )
            raise Refusal(message % {"row": height, "count": MAX_LINE_LENGTH}, field="file")
    return height


def _separator(head: list[str]) -> str:
    hint = _EXCEL_HINT.match(head[0]) if head else None
    if hint and hint[1] in _SEPARATORS:
        return hint[1]
    return max(_SEPARATORS, key=lambda separator: _regularity(head, separator))


def _regularity(head: list[str], separator: str) -> tuple[int, int]:
    """Count the rows that this separator cuts to one width, and give that width."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        widths.update(len(row) for row in _reader(head, separator) if len(row) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _rows(lines: Lines, separator: str) -> Iterator[list[str]]:
    rows_read = 0
    with suppress(csv.Error):
        for row in _reader(chain(lines, [_END]), separator):
            if row and row[-1].endswith(_END):
                if row == [_END]:
                    return
                break
            rows_read += 1
            yield row
    message = _("Row %(row)d opens a quotation mark and never closes it.")
    raise Refusal(message % {"row": rows_read + 1}, field="file")
