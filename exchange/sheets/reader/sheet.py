"""Opens a spreadsheet: finds the sheet and the header, and gives the rows below it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from operator import itemgetter

from core.errors import Refusal
from core.wording import counted
from exchange.sheets.reader.cells import is_number
from exchange.sheets.reader.guesses import unfit_guesses
from exchange.sheets.reader.header_row import find_header_row
from exchange.sheets.reader.layouts import LABELS, Layout, LayoutFinder
from exchange.sheets.reader.report import ImportReport
from exchange.sheets.reader.sources import file_tables
from exchange.sheets.reader.tables import HEAD_ROWS, Table, quoted

MAX_COLUMNS = 500
COLUMNS_NAMED = 30
_ROWS_BETWEEN_REPORTS = 10_000
_RULE = re.compile(r"[-=_+:|*~─═—\s]*")
_STROKE = re.compile(r"[-=_*~─═—]{3}")

# Told the share of the work that is done.
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Sheet:
    table: Table
    layout: Layout
    # The number of the header's row, which is 0 where the sheet has no header.
    header_row: int
    # The filled rows above the header.
    rows_above: tuple[int, ...] = ()
    # Each column whose header suggested a field that its cells do not fit, and that field.
    dropped: tuple[tuple[int, str], ...] = ()

    def check_layout(self) -> None:
        if self.layout.problem:
            headers = self.layout.headers[:COLUMNS_NAMED]
            columns = ", ".join(quoted(header) for header in headers if header)
            details = [f"The columns are {columns}.", "Choose among them with --map FIELD=COLUMN."]
            if missing := self.layout.missing_fields:
                details.append(f"The fields still needed are {missing}.")
            raise Refusal(self.layout.problem, field="columns", details=details)

    def notes(self) -> Iterator[str]:
        """Which rows and columns of the sheet are not read, and why."""
        layout, headers = self.layout, self.layout.headers
        yield from self.table.notes
        if len(self.table.sheet_names) > 1:
            yield f"Only the sheet {quoted(self.table.name)} is read."
        if self.header_row and (self.rows_above or not layout.knows_its_headers):
            cells = quoted(", ".join(filter(None, headers)))
            yield f"Row {self.header_row} is taken for the header: {cells}."
        if self.rows_above:
            yield f"Left out above the header: {counted(len(self.rows_above), 'row')}."
        for column, field in self.dropped:
            yield f"{quoted(headers[column])} is not read: it does not fit as “{LABELS[field]}”."
        used = {*layout.columns.values(), *layout.game_columns, *dict(self.dropped)}
        rows = self.first_rows(HEAD_ROWS)
        unread = [
            quoted(header or f"Column {column + 1}")
            for column, header in enumerate(headers)
            if column not in used and (header or any("".join(r[column : column + 1]) for r in rows))
        ]
        if unread and not layout.problem:
            more = len(unread) - COLUMNS_NAMED
            names = ", ".join(unread[:COLUMNS_NAMED]) + (f" and {more} more" if more > 0 else "")
            yield f"Columns that are not read: {names}."

    def rows(
        self, fields: Sequence[str], report: ImportReport, progress: Progress | None = None
    ) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Each row's number and its cells for these fields, empty where a field has no column."""
        headers, game_columns = self.layout.headers, self.layout.game_columns
        width = len(headers)
        pick = itemgetter(*(self.layout.columns.get(field, width) for field in fields), width)
        padding = [""] * (width + 1)
        numbered = enumerate(self.table.rows(), start=1)
        for number, row in islice(numbered, self.header_row, None):
            if progress and not number % _ROWS_BETWEEN_REPORTS:
                progress(number / self.table.height)
            if _is_blank(row):
                continue
            if row == headers:
                report.leave_out(number, "it repeats the header")
            elif _is_ruled(row):
                report.leave_out(number, "it is a ruled line")
            elif len(row) > width and not _is_blank(row[width:]):
                cause = "It has more cells than the header. Does a name or a number need quotes?"
                report.bad_rows.add(number, cause)
            else:
                cells = row + padding
                if game_columns:
                    cells[game_columns[0]] = _joined_games([cells[at] for at in game_columns])
                yield number, tuple(map(str.strip, pick(cells)[:-1]))

    def first_rows(self, count: int) -> list[list[str]]:
        below = islice(self.table.rows(), self.header_row, self.header_row + HEAD_ROWS)
        return list(islice((row for row in below if not (_is_blank(row) or _is_ruled(row))), count))

    def cells(self, *fields: str) -> Iterator[tuple[int, str]]:
        """Every filled cell of some fields, with its row's number."""
        columns = [self.layout.columns[field] for field in fields if field in self.layout.columns]
        for number, row in islice(enumerate(self.table.rows(), start=1), self.header_row, None):
            for column in columns:
                if column < len(row) and (cell := row[column].strip()):
                    yield number, cell


def open_sheet(
    data: bytes,
    find_layout: LayoutFinder,
    chosen: Mapping[str, str],
    sheet_name: str = "",
    *,
    encoding: str = "",
    header_row: int | None = None,
) -> Sheet:
    """The first sheet that can be read, or failing that the first sheet, with its problem."""
    if header_row is not None and not 0 <= header_row <= HEAD_ROWS:
        message = f"The header's row is from 1 to {HEAD_ROWS}, or 0 where there is no header."
        raise Refusal(message, field="header_row")
    first = None
    for table in file_tables(data, encoding):
        if sheet_name and table.name.casefold() != sheet_name.casefold():
            continue
        sheet = _with_header(table, find_layout, chosen, header_row)
        if sheet and not sheet.layout.problem:
            return _without_unfit_guesses(sheet, find_layout, chosen)
        first = first or sheet
    if first:
        return first
    if header_row:
        raise Refusal(f"Row {header_row} is empty, so it is no header.", field="header_row")
    if sheet_name:
        raise Refusal(f"This file has no filled sheet called {quoted(sheet_name)}.", field="sheet")
    raise Refusal(f"The first {HEAD_ROWS} rows of this file are empty.", field="file")


def _with_header(
    table: Table, find_layout: LayoutFinder, chosen: Mapping[str, str], number: int | None
) -> Sheet | None:
    if table.headers:
        return Sheet(table, find_layout(list(table.headers), chosen), 0)
    head = enumerate(islice(table.rows(), HEAD_ROWS), start=1)
    filled = {n: row for n, row in head if not _is_blank(row)}
    rows = {n: row for n, row in filled.items() if not _is_ruled(row)}
    if not rows or (number and number not in rows):
        return None
    if any(len(row) > MAX_COLUMNS and not _is_blank(row[MAX_COLUMNS:]) for row in rows.values()):
        raise Refusal(f"A sheet can have at most {MAX_COLUMNS} columns.", field="file")
    if number is None:
        # A column chosen by number is there in every row, and so says nothing about the header.
        by_name = {f: name for f, name in chosen.items() if not re.fullmatch(r"[#\d,]*", name)}
        number = find_header_row(rows, lambda row: find_layout(row, by_name))
    width = max(map(len, rows.values()))
    headers = rows[number] if number else [f"Column {column}" for column in range(1, width + 1)]
    above = tuple(n for n in filled if n < number)
    return Sheet(table, find_layout(headers, chosen), number, above)


def _without_unfit_guesses(
    sheet: Sheet, find_layout: LayoutFinder, chosen: Mapping[str, str]
) -> Sheet:
    """Drop each guess that fits no row and can be spared. Another column may then be guessed."""
    headers = sheet.layout.headers
    while True:
        layout = sheet.layout
        guessed = layout.columns.keys() - chosen.keys()
        for field in sorted(unfit_guesses(layout, guessed, partial(_by_field, sheet))):
            columns = (field == "games" and layout.game_columns) or [layout.columns[field]]
            dropped = (*sheet.dropped, *((column, field) for column in columns))
            hidden = dict(dropped)
            other = find_layout(["" if at in hidden else h for at, h in enumerate(headers)], chosen)
            if other.shape is layout.shape and not other.problem:
                sheet = replace(sheet, layout=replace(other, headers=headers), dropped=dropped)
                break
        else:
            return sheet


def _by_field(sheet: Sheet) -> Iterator[dict[str, str]]:
    fields = list(sheet.layout.columns)
    return (
        dict(zip(fields, cells, strict=True)) for _, cells in sheet.rows(fields, ImportReport())
    )


def _joined_games(cells: list[str]) -> str:
    """From a column for each game, or a column for each side in each game."""
    cells = [cell.strip() for cell in cells]
    if len(cells) % 2 == 0 and all(is_number(cell) for cell in cells if cell):
        cells = [f"{a}-{b}" for a, b in zip(cells[::2], cells[1::2], strict=True) if a or b]
    return " ".join(filter(None, cells))


def _is_blank(row: Sequence[str]) -> bool:
    return not any(map(str.strip, row))


def _is_ruled(row: Sequence[str]) -> bool:
    return all(map(_RULE.fullmatch, row)) and any(map(_STROKE.search, row))
