"""Opens a spreadsheet: finds the sheet and the header, and gives the rows below it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter

from core.errors import Refusal
from tournaments.exchange.sheets.delimited import delimited_table
from tournaments.exchange.sheets.layouts import Layout, LayoutFinder
from tournaments.exchange.sheets.tables import HEAD_ROWS, BadRows, Table, quoted
from tournaments.exchange.sheets.workbooks import is_workbook, workbook_tables

MAX_COLUMNS = 500
_ROWS_BETWEEN_REPORTS = 10_000

# Told the share of the work that is done.
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Sheet:
    table: Table
    layout: Layout
    # The number of the header's row, which is 0 where the sheet has no header.
    header_row: int

    def check_layout(self) -> None:
        if self.layout.problem:
            columns = ", ".join(quoted(header) for header in self.layout.headers[:30] if header)
            details = [f"The columns are {columns}.", "Choose among them with --map FIELD=COLUMN."]
            if missing := self.layout.missing_fields:
                details.append(f"The fields still needed are {missing}.")
            raise Refusal(self.layout.problem, field="columns", details=details)

    def rows(
        self, fields: Sequence[str], bad_rows: BadRows, progress: Progress | None = None
    ) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Each row's number and its cells for these fields, empty where a field has no column."""
        headers = self.layout.headers
        width = len(headers)
        pick = itemgetter(*(self.layout.columns.get(field, width) for field in fields), width)
        padding = [""] * (width + 1)
        numbered = enumerate(self.table.rows(), start=1)
        for number, row in islice(numbered, self.header_row, None):
            if progress and not number % _ROWS_BETWEEN_REPORTS:
                progress(number / self.table.height)
            if _is_blank(row) or row == headers:
                continue
            if len(row) > width and not _is_blank(row[width:]):
                cause = "It has more cells than the header. Does a name or a number need quotes?"
                bad_rows.add(number, cause)
            else:
                yield number, tuple(map(str.strip, pick(row + padding)[:-1]))

    def first_rows(self, count: int) -> list[list[str]]:
        below = islice(self.table.rows(), self.header_row, self.header_row + HEAD_ROWS)
        return list(islice((row for row in below if not _is_blank(row)), count))

    def cells(self, *fields: str) -> Iterator[tuple[int, str]]:
        """Every filled cell of some fields, with its row's number."""
        columns = [self.layout.columns[field] for field in fields if field in self.layout.columns]
        for number, row in islice(enumerate(self.table.rows(), start=1), self.header_row, None):
            for column in columns:
                if column < len(row) and (cell := row[column].strip()):
                    yield number, cell


def open_sheet(
    data: bytes, find_layout: LayoutFinder, chosen: Mapping[str, str], sheet_name: str = ""
) -> Sheet:
    """The first sheet that can be read, or failing that the first sheet, with its problem."""
    tables: Iterable[Table] = (
        workbook_tables(data) if is_workbook(data) else [delimited_table(data)]
    )
    first = None
    for table in tables:
        if sheet_name and table.name.casefold() != sheet_name.casefold():
            continue
        sheet = _with_header(table, find_layout, chosen)
        if sheet and not sheet.layout.problem:
            return sheet
        first = first or sheet
    if first:
        return first
    if sheet_name:
        raise Refusal(f"This file has no filled sheet called {quoted(sheet_name)}.", field="sheet")
    raise Refusal(f"The first {HEAD_ROWS} rows of this file are empty.", field="file")


def _with_header(
    table: Table, find_layout: LayoutFinder, chosen: Mapping[str, str]
) -> Sheet | None:
    """The header is the row that names the most fields, or failing that the first full row."""
    head = enumerate(islice(table.rows(), HEAD_ROWS), start=1)
    rows = {number: row for number, row in head if not _is_blank(row)}
    if not rows:
        return None
    if any(len(row) > MAX_COLUMNS and not _is_blank(row[MAX_COLUMNS:]) for row in rows.values()):
        raise Refusal(f"A sheet can have at most {MAX_COLUMNS} columns.", field="file")
    # A column chosen by number is there in every row, and so says nothing about the header.
    by_name = {field: name for field, name in chosen.items() if not re.fullmatch(r"#?\d*", name)}

    def merit(number: int) -> tuple[bool, int, int]:
        layout = find_layout(rows[number], by_name)
        filled = sum(map(bool, rows[number])) if layout.problem else 0
        return not layout.problem, len(layout.columns), filled

    number = max(rows, key=merit)
    headers = rows[number]
    if not find_layout(headers, by_name).columns and _holds_data(headers):
        width = max(map(len, rows.values()))
        headers = [f"Column {column}" for column in range(1, width + 1)]
        number = 0
    return Sheet(table, find_layout(headers, chosen), number)


def _holds_data(row: Sequence[str]) -> bool:
    """A lone name, a number, a score or a date is no header."""
    return len(row) == 1 or any(re.fullmatch(r"[\W\d]*\d[\W\d]*", cell[:40]) for cell in row)


def _is_blank(row: Sequence[str]) -> bool:
    return not any(map(str.strip, row))
