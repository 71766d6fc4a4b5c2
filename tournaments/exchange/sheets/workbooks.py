"""Reads the sheets of XLSX and ODS workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from core.errors import Refusal
from tournaments.exchange.sheets.tables import Table, check_height
from tournaments.exchange.text import MAX_FILE_BYTES, check_size

MAX_CELLS = 10_000_000

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, CalamineError),
    *(EOFError, OSError, OverflowError, RuntimeError, ValueError),
)
_XLSX_CELL = re.compile(rb"""\br=["']([A-Za-z]{1,3})(\d{1,10})["'][^<>/]{0,200}>""")
_ODS_ROW_OR_CELL = re.compile(rb"<table:(?:covered-)?table-(row|cell)\b([^<>]*)>")
_ODS_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d{1,10})""")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def workbook_tables(data: bytes) -> Iterator[Table]:
    """Each visible sheet that has something in it, loaded only when it is reached."""
    check_size(len(data))
    if data.startswith(_OLD_OFFICE):
        message = "This is an old XLS file, or it has a password. Save it as plain XLSX or CSV."
        raise Refusal(message, field="file")
    with _refusing_damage():
        _check_unpacked_size(zipfile.ZipFile(io.BytesIO(data)))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = tuple(s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
    for name in names:
        with _refusing_damage():
            sheet = workbook.get_sheet_by_name(name)
        if sheet.end:
            yield _table(sheet, sheet.end[0] + 1, names)


def _table(sheet: CalamineSheet, height: int, sheet_names: tuple[str, ...]) -> Table:
    def rows() -> Iterator[list[str]]:
        with _refusing_damage():
            for row in sheet.iter_rows():
                # Fifteen digits are all that a spreadsheet shows, and 11.0 is shown as 11.
                yield [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row]

    check_height(height)
    return Table(rows, height, name=sheet.name, sheet_names=sheet_names)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in calamine's Rust is no Exception, and its class cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            message = "This file is damaged, or it is not an XLSX or ODS workbook."
            raise Refusal(message, field="file") from None
        raise


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    """calamine allocates a sheet's whole rectangle, so one far-off cell could take gigabytes."""
    if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
        message = f"A workbook can be at most {MAX_FILE_BYTES >> 20} MB when it is unpacked."
        raise Refusal(message, field="file")
    for member in archive.infolist():
        with archive.open(member) as part:
            xml = part.read(member.file_size + 1)
        if max(_xlsx_area(xml), _ods_area(xml)) > MAX_CELLS:
            message = (
                f"A sheet can span at most {MAX_CELLS:,} cells. "
                "Look for a stray value far from the table, or save the sheet as CSV."
            )
            raise Refusal(message, field="file")


def _xlsx_area(xml: bytes) -> int:
    columns, height = set(), 0
    for cell in _XLSX_CELL.finditer(xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    widths = (reduce(lambda n, letter: 26 * n + letter % 32, column, 0) for column in columns)
    return height * max(widths, default=0)


def _ods_area(xml: bytes) -> int:
    """The cells that all sheets span together, since calamine loads them all at once."""
    area = 0
    for sheet in xml.split(b"</table:table>"):
        row = column = height = width = 0
        for tag in _ODS_ROW_OR_CELL.finditer(sheet):
            repeats = int(found[1]) if (found := _ODS_REPEATS.search(tag[2])) else 1
            if tag[1] == b"row":
                row, column = row + repeats, 0
            else:
                column += repeats
                if b"value" in tag[2]:
                    height, width = row, max(width, column)
        area += height * width
    return area
