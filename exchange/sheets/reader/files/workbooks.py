"""Reads the sheets of XLSX and ODS workbooks."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from core.errors import Refusal
from core.messages import gettext as _
from exchange.sheets.reader.cells.text import UNCALCULATED
from exchange.sheets.reader.files.ods_scan import CONTENT, scan_ods
from exchange.sheets.reader.files.workbook_scan import (
    Block,
    SheetScan,
    WorkbookScan,
    check_cell_count,
)
from exchange.sheets.reader.files.xlsx_scan import scan_xlsx
from exchange.sheets.reader.tables import Table, check_height
from exchange.text import MAX_FILE_BYTES, check_size

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, CalamineError, ExpatError),
    *(EOFError, LookupError, OSError, OverflowError, RuntimeError, ValueError),
)
_UNCALCULATED_NOTE = _(
    "Some formulas were saved without their values, and are read as %(error)s "
    "To get the values, open the file in a spreadsheet and save it again."
) % {"error": UNCALCULATED}

Rows = Iterator[list[str]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def workbook_tables(data: bytes) -> Iterator[Table]:
    """Yield each visible sheet that has something in it, loading it only when it is reached."""
    check_size(len(data))
    if data.startswith(_OLD_OFFICE):
        message = _("This is an old XLS file, or it has a password. Save it as plain XLSX or CSV.")
        raise Refusal(message, field="file")
    with _refusing_damage():
        scan = _scan(zipfile.ZipFile(io.BytesIO(data)))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = tuple(s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
    for name in names:
        with _refusing_damage():
            sheet_scan = scan.sheets[name]
            sheet = workbook.get_sheet_by_name(name)
        if sheet.start and sheet.end:
            (_top, left), (last_row, last_column) = sheet.start, sheet.end
            # calamine ends a sheet at its last value, and formulas without one may follow.
            height = max([last_row + 1, *(block.bottom for block, _shown in sheet_scan.errors)])
            check_height(height)
            yield Table(
                _Grid(sheet, sheet_scan, Block(0, left, height, last_column + 1)).rows,
                height,
                name=name,
                sheet_names=names,
                dates_from_1904=scan.dates_from_1904,
                notes=(_UNCALCULATED_NOTE,) if sheet_scan.has_uncalculated else (),
            )


class _Grid:
    """A sheet's cells as text. calamine gives an error, and most of a merged range, as empty."""

    def __init__(self, sheet: CalamineSheet, scan: SheetScan, filled: Block) -> None:
        self._sheet, self._filled = sheet, filled
        # Both are listed by the row in which they begin.
        self._errors: dict[int, list[tuple[Block, str]]] = defaultdict(list)
        self._merged: dict[int, list[Block]] = defaultdict(list)
        for block, shown in scan.errors:
            if inside := _within(block, filled):
                self._errors[inside.top].append((inside, shown))
        merged = list(filter(None, (_within(block, filled) for block in scan.merged)))
        check_cell_count(sum((b.bottom - b.top) * (b.right - b.left) for b in merged))
        for block in merged:
            self._merged[block.top].append(block)

    def rows(self) -> Rows:
        rows = self._with_errors(self._as_text()) if self._errors else self._as_text()
        return self._with_merged(rows) if self._merged else rows

    def _as_text(self) -> Rows:
        with _refusing_damage():
            for row in self._sheet.iter_rows():
                # Fifteen digits are all that a spreadsheet shows, and 11.0 is shown as 11.
                yield [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row]

    def _with_errors(self, rows: Rows) -> Rows:
        errors: list[tuple[Block, str]] = []
        width = self._filled.right - self._filled.left
        for number in range(self._filled.bottom):
            row = next(rows, [""] * width)
            errors = [error for error in errors if error[0].bottom > number]
            errors += self._errors.get(number, [])
            yield _filled(row, errors)

    def _with_merged(self, rows: Rows) -> Rows:
        """Fill each merged range with its value, unless that repeats a match or spreads a title."""
        merged: list[tuple[Block, str]] = []
        for number, row in enumerate(rows):
            from_above = [entry for entry in merged if entry[0].bottom > number]
            merged = from_above + [(b, row[b.left]) for b in self._merged.get(number, [])]
            own_values = sum(bool(cell.strip()) for cell in row) if merged else 0
            is_title = own_values == 1 and not from_above
            yield _filled(row, merged) if own_values and not is_title else row


def _within(block: Block, filled: Block) -> Block | None:
    """Clip a block to what calamine's rows reach, counting from their first column."""
    top, left = max(block.top, 0), block.left - filled.left
    bottom, right = min(block.bottom, filled.bottom), min(block.right, filled.right) - filled.left
    return Block(top, left, bottom, right) if top < bottom and 0 <= left < right else None


def _filled(row: list[str], values: Iterable[tuple[Block, str]]) -> list[str]:
    for block, value in values:
        row[block.left : block.right] = [value] * (block.right - block.left)
    return row


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in calamine's Rust is no Exception, and its class cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            message = _("This file is damaged, or it is not an XLSX or ODS workbook.")
            raise Refusal(message, field="file") from None
        raise


def _scan(archive: zipfile.ZipFile) -> WorkbookScan:
    if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
        message = _("A workbook can be at most %(size)s MB when it is unpacked.")
        raise Refusal(message % {"size": MAX_FILE_BYTES >> 20}, field="file")
    # calamine would unpack a part past its stated size. Python stops there, and fails its checksum.
    if archive.testzip():
        raise zipfile.BadZipFile
    is_ods = CONTENT in archive.namelist()
    return scan_ods(archive) if is_ods else scan_xlsx(archive)
