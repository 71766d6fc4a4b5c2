"""Scans the parts of an XLSX workbook."""

import posixpath
import re
from array import array
from collections.abc import Sequence
from functools import cache, reduce
from typing import IO
from zipfile import ZipFile

from exchange.sheets.reader.files.workbook_scan import (
    Attributes,
    Block,
    WorkbookScan,
    check_cell_count,
    check_sheet_count,
    walk_xml,
)

_REFERENCE = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,10})")


def scan_xlsx(archive: ZipFile) -> WorkbookScan:
    package, scan = _Package(archive), WorkbookScan()
    workbook = package.part_of_type("", "officeDocument", usually="xl/workbook.xml")
    sheets, scan.dates_from_1904 = _sheets_and_epoch(package.open(workbook))
    usually = posixpath.join(posixpath.dirname(workbook), "sharedStrings.xml")
    strings = package.part_of_type(workbook, "sharedStrings", usually=usually)
    sizes = _string_sizes(package.open(strings)) if strings in package else []
    links = package.links(workbook)
    for name, link in sheets.items():
        scan.begin_sheet(name)
        # Excel's old macro modules are listed as sheets, and have no part.
        if link in links and (path := links[link][1]) in package:
            cells = _Cells(scan, sizes)
            walk_xml(package.take(path), cells.start, cells.text, cells.end)
    return scan


class _Package:
    """A zip's parts, named in any letter case, and the relationships between them."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members = {m.filename.replace("\\", "/").lower(): m for m in archive.infolist()}
        self._taken: set[str] = set()

    def __contains__(self, path: str) -> bool:
        return path.lower() in self._members

    def open(self, path: str) -> IO[bytes]:
        return self._archive.open(self._members[path.lower()])

    def take(self, path: str) -> IO[bytes]:
        """Open a part that only one sheet may have, so that the unpacked size bounds the work."""
        if path.lower() in self._taken:
            raise ValueError("Two sheets have the same part.")
        self._taken.add(path.lower())
        return self.open(path)

    def links(self, source: str) -> dict[str, tuple[str, str]]:
        """Read the type and the path of each part that `source` points to, by the link's id."""
        folder, name = posixpath.split(source)
        links = {}

        def start(element: str, attributes: Attributes) -> None:
            if _local(element) == "Relationship":
                path = posixpath.normpath(posixpath.join("/", folder, attributes["Target"]))
                links[attributes["Id"]] = attributes.get("Type", ""), path.lstrip("/")

        if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) in self:
            walk_xml(self.open(listing), start)
        return links

    def part_of_type(self, source: str, kind: str, *, usually: str) -> str:
        paths = (path for named, path in self.links(source).values() if named.endswith(f"/{kind}"))
        return next(paths, usually)


def _sheets_and_epoch(part: IO[bytes]) -> tuple[dict[str, str], bool]:
    """Read the id of each sheet's link, by its name, and whether days count from 1904."""
    sheets, epochs = {}, set()

    def start(element: str, attributes: Attributes) -> None:
        if _local(element) == "sheet":
            by_local_name = {_local(name): value for name, value in attributes.items()}
            sheets[attributes["name"]] = by_local_name.get("id", "")
            check_sheet_count(len(sheets))
        elif _local(element) == "workbookPr":
            epochs.add(attributes.get("date1904") in ("1", "true"))

    walk_xml(part, start)
    return sheets, True in epochs


def _string_sizes(part: IO[bytes]) -> Sequence[int]:
    """Count the bytes in each shared string."""
    sizes = array("L")

    def start(element: str, attributes: Attributes) -> None:
        if _local(element) == "si":
            sizes.append(0)
            check_cell_count(len(sizes))

    def text(piece: str) -> None:
        if sizes:
            sizes[-1] += len(piece.encode())

    walk_xml(part, start, text)
    return sizes


class _Cells:
    """Follows a worksheet's elements. A row or a cell that gives no position takes the next."""

    def __init__(self, scan: WorkbookScan, string_sizes: Sequence[int]) -> None:
        self._scan = scan
        self._string_sizes = string_sizes
        # Both count from 1.
        self._row = self._column = 0
        self._type = ""
        self._is_in_cell = False
        self._value: list[str] | None = None
        self._awaits_value = False

    def start(self, element: str, attributes: Attributes) -> None:
        element = _local(element)
        if element == "c":
            self._type, self._is_in_cell = attributes.get("t", ""), True
            if "r" in attributes:
                self._row, self._column = _position(attributes["r"])
            else:
                self._column += 1
        elif element in ("v", "is"):
            self._value = []
        elif element == "f":
            self._awaits_value = self._is_in_cell
        elif element == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif element == "mergeCell" and ":" in attributes["ref"]:
            (top, left), (bottom, right) = map(_position, attributes["ref"].split(":"))
            self._scan.add_merged(Block(top - 1, left - 1, bottom, right))

    def text(self, piece: str) -> None:
        if self._value is not None:
            self._value.append(piece)

    def end(self, element: str) -> None:
        element, row, column = _local(element), self._row, self._column
        if element == "c":
            if self._awaits_value:
                self._scan.add_uncalculated(Block(row - 1, column - 1, row, column))
            self._is_in_cell = self._awaits_value = False
        if self._value is None or element not in ("v", "is"):
            return
        value, self._value = "".join(self._value), None
        # Only a formula that gives text can have given nothing.
        if value or self._type in ("str", "inlineStr"):
            self._awaits_value = False
        shared = self._type == "s" and value
        size = self._string_sizes[int(value)] if shared else len(value.encode())
        self._scan.add_filled(row, column, size)
        if self._type == "e":
            self._scan.add_error(Block(row - 1, column - 1, row, column), value)


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _position(reference: str) -> tuple[int, int]:
    """Read the row and the column of a cell such as B7, counted from 1."""
    found = _REFERENCE.fullmatch(reference)
    if not found:
        raise ValueError("This is no cell's reference.")
    return int(found[2]), _column_number(found[1])


@cache
def _column_number(letters: str) -> int:
    return reduce(lambda number, letter: 26 * number + ord(letter) % 32, letters, 0)
