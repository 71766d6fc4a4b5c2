"""Scans the content of an ODS workbook."""

from dataclasses import dataclass
from zipfile import ZipFile

from exchange.sheets.reader.files.workbook_scan import Attributes, Block, WorkbookScan, walk_xml

CONTENT = "content.xml"

_CELLS = ("table:table-cell", "table:covered-table-cell")
_VALUES = frozenset(
    {
        *("office:value-type", "office:value", "office:string-value", "office:boolean-value"),
        *("office:date-value", "office:time-value", "table:formula"),
    }
)


def scan_ods(archive: ZipFile) -> WorkbookScan:
    content = _Content()
    walk_xml(archive.open(CONTENT), content.start, content.text, content.end)
    return content.scan


@dataclass
class _Cell:
    """A filled cell, and the block over which the file repeats it."""

    block: Block
    size: int
    is_error: bool
    # Whether it has a formula, and so far neither a value nor a paragraph to show.
    awaits_value: bool
    shown: str = ""


class _Content:
    def __init__(self) -> None:
        self.scan = WorkbookScan()
        self._top = self._bottom = self._left = 0
        self._cell: _Cell | None = None

    def start(self, element: str, attributes: Attributes) -> None:
        if element in _CELLS:
            self._start_cell(attributes)
        elif element == "table:table-row":
            self._top, self._left = self._bottom, 0
            self._bottom += _count(attributes, "table:number-rows-repeated")
        elif element == "text:p" and self._cell:
            self._cell.awaits_value = False
        elif element == "text:s" and self._cell:
            self._cell.size += _count(attributes, "text:c")
        elif element == "table:table" and "table:name" in attributes:
            self.scan.begin_sheet(attributes["table:name"])
            self._bottom = 0
        elif element == "table:null-date":
            self.scan.dates_from_1904 = attributes.get("table:date-value", "").startswith("1904")

    def text(self, piece: str) -> None:
        if self._cell:
            self._cell.size += len(piece.encode())
            self._cell.shown = piece.strip() or self._cell.shown

    def end(self, element: str) -> None:
        if self._cell and element in _CELLS:
            cell, self._cell = self._cell, None
            top, left, bottom, right = cell.block
            self.scan.add_filled(bottom, right, cell.size * (bottom - top) * (right - left))
            if cell.is_error:
                self.scan.add_error(cell.block, cell.shown)
            elif cell.awaits_value:
                self.scan.add_uncalculated(cell.block)

    def _start_cell(self, attributes: Attributes) -> None:
        top, left = self._top, self._left
        self._left += _count(attributes, "table:number-columns-repeated")
        values = _VALUES.intersection(attributes)
        if not values:
            return
        size = sum(len(attributes[name].encode()) for name in values - {"office:value-type"})
        types = attributes.get("calcext:value-type"), attributes.get("office:value-type")
        block = Block(top, left, self._bottom, self._left)
        self._cell = _Cell(block, size, "error" in types, values == {"table:formula"})
        rows = _count(attributes, "table:number-rows-spanned")
        columns = _count(attributes, "table:number-columns-spanned")
        if rows > 1 or columns > 1:
            # In a repeated row, each repeat has the same cells merged.
            self.scan.add_merged(Block(top, left, max(top + rows, self._bottom), left + columns))


def _count(attributes: Attributes, name: str) -> int:
    return max(1, int(attributes.get(name, 1)))
