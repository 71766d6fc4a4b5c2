"""Collects what calamine does not tell of a workbook: its size, errors and merged cells.

calamine allocates each sheet's whole rectangle, and copies a text for every cell that repeats it.
So a small file could take gigabytes, and it is measured before calamine sees it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import IO, NamedTuple
from xml.parsers import expat

from core.errors import Refusal
from core.messages import gettext as _
from core.messages import ngettext
from exchange.sheets.reader.cells.text import UNCALCULATED
from exchange.text import MAX_FILE_BYTES

MAX_SHEETS = 1000
MAX_CELLS = 10_000_000
MAX_MERGES_AND_ERRORS = 500_000

Attributes = dict[str, str]

_USUAL_ERRORS = ("#N/A", "#REF!", "#VALUE!", "#NUM!", "#NULL!", "#DIV/0!", "#SPILL!", "#NAME?")


class Block(NamedTuple):
    """A rectangle of cells. Rows and columns count from 0, and the ends lie just outside it."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class SheetScan:
    height: int = 0
    width: int = 0
    merged: list[Block] = field(default_factory=list)
    errors: list[tuple[Block, str]] = field(default_factory=list)
    has_uncalculated: bool = False


@dataclass
class WorkbookScan:
    """Adds cells to the sheet that was begun last. The limits count all sheets together."""

    sheets: dict[str, SheetScan] = field(default_factory=dict)
    dates_from_1904: bool = False
    _sheet: SheetScan = field(default_factory=SheetScan)
    _cells: int = 0
    _text: int = 0
    _merges_and_errors: int = 0

    def begin_sheet(self, name: str) -> None:
        self._sheet = self.sheets[name] = SheetScan()
        check_sheet_count(len(self.sheets))

    def add_filled(self, bottom: int, right: int, text: int) -> None:
        """Count cells that reach this far and hold this many bytes of text in all."""
        sheet = self._sheet
        if bottom > sheet.height or right > sheet.width:
            before = sheet.height * sheet.width
            sheet.height, sheet.width = max(sheet.height, bottom), max(sheet.width, right)
            self._cells += sheet.height * sheet.width - before
            check_cell_count(self._cells)
        self._text += text
        if self._text > MAX_FILE_BYTES:
            message = _(
                "A workbook's cells can hold at most %(size)s MB of text. "
                "Look for a long note that is repeated in every row."
            )
            raise Refusal(message % {"size": MAX_FILE_BYTES >> 20}, field="file")

    def add_merged(self, block: Block) -> None:
        self._count_merge_or_error()
        self._sheet.merged.append(block)

    def add_error(self, block: Block, shown: str) -> None:
        """Record an error cell. An unusual error becomes #VALUE!, which readers of cells know."""
        self._count_merge_or_error()
        self._sheet.errors.append((block, shown if shown in _USUAL_ERRORS else "#VALUE!"))

    def add_uncalculated(self, block: Block) -> None:
        """Count cells whose formula was saved without its value."""
        self._count_merge_or_error()
        self.add_filled(block.bottom, block.right, 0)
        self._sheet.errors.append((block, UNCALCULATED))
        self._sheet.has_uncalculated = True

    def _count_merge_or_error(self) -> None:
        self._merges_and_errors += 1
        if self._merges_and_errors > MAX_MERGES_AND_ERRORS:
            message = ngettext(
                "A workbook can have at most %(count)s merged range or error cell.",
                "A workbook can have at most %(count)s merged ranges and error cells.",
                MAX_MERGES_AND_ERRORS,
            )
            raise Refusal(message % {"count": MAX_MERGES_AND_ERRORS}, field="file")


def check_sheet_count(count: int) -> None:
    if count > MAX_SHEETS:
        message = ngettext(
            "A workbook can have at most %(count)s sheet.",
            "A workbook can have at most %(count)s sheets.",
            MAX_SHEETS,
        )
        raise Refusal(message % {"count": MAX_SHEETS}, field="file")


def check_cell_count(count: int) -> None:
    if count > MAX_CELLS:
        message = ngettext(
            "A workbook's sheets can span at most %(count)s cell together. "
            "Look for a stray value far from a table, or save the sheet as CSV.",
            "A workbook's sheets can span at most %(count)s cells together. "
            "Look for a stray value far from a table, or save the sheet as CSV.",
            MAX_CELLS,
        )
        raise Refusal(message % {"count": MAX_CELLS}, field="file")


def walk_xml(
    part: IO[bytes],
    start: Callable[[str, Attributes], None],
    text: Callable[[str], None] | None = None,
    end: Callable[[str], None] | None = None,
) -> None:
    """Stream a part through the handlers, and close it. Names keep their prefixes."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_doctype
    parser.StartElementHandler = start
    parser.CharacterDataHandler = text
    parser.EndElementHandler = end
    with part:
        parser.ParseFile(part)


def _refuse_doctype(*declaration: object) -> None:
    raise ValueError("No spreadsheet declares entities, which could expand without limit.")
