"""Reads the plain kinds of cell: numbers, names, and yes or no."""

import re
import unicodedata
from functools import cached_property

from core.errors import Refusal
from tournaments.exchange.sheets.dates import looks_like_date
from tournaments.exchange.sheets.sheet import Sheet
from tournaments.exchange.sheets.tables import quoted
from tournaments.exchange.sheets.writing import without_guard
from tournaments.names import tidy_name
from tournaments.results import MAX_SCORE

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,' ’])\d{3}(\1\d{3})*(?!\1)([.,]\d+)?")
# 1,234 is a thousand and more in London, and a little over one in Paris.
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|(REF|VALUE|NUM|NULL|DIV/0|SPILL)!|NAME\?)")
_YES = {"1", "1.0", "true", "t", "yes", "y", "x", "wahr", "vrai", "ja", "oui"}
_NO = {"0", "0.0", "false", "f", "no", "n", "falsch", "faux", "nein", "non"}


def plain(cell: str) -> str:
    """Lower case, with ordinary digits, spaces and dashes, and ½ as a decimal."""
    halves = re.sub(r"(?<!\d)½", "0½", cell).replace("½", ".5")
    return re.sub("[‐-―−]", "-", unicodedata.normalize("NFKC", halves)).casefold()


def read_name(cell: str) -> str:
    if _SPREADSHEET_ERROR.fullmatch(cell):
        raise Refusal(f"{quoted(cell)} is a spreadsheet's error, not a name.")
    return tidy_name(without_guard(cell))


def read_flag(cell: str, field: str, *, default: bool) -> bool:
    word = plain(cell)
    if word and word not in _YES | _NO:
        raise Refusal(f"{quoted(cell)} under {field} should be yes or no.")
    return word in _YES if word else default


class Numbers:
    """Reads the numbers in some fields of a sheet, which together show its decimal mark."""

    def __init__(self, sheet: Sheet, *fields: str) -> None:
        self._sheet = sheet
        self._fields = fields

    def read(self, cell: str, what: str) -> float | None:
        if not cell:
            return None
        text = plain(cell) if len(cell) <= 40 else ""
        grouped = _GROUPED.fullmatch(text)
        if grouped and not (_EITHER_WAY.fullmatch(text) and self._is_decimal(grouped[1], cell)):
            text = text.replace(grouped[1], "")
        if not _NUMBER.fullmatch(text):
            if looks_like_date(cell):
                raise turned_into_date(cell, what)
            raise Refusal(f"The {what} {quoted(cell)} is not a number.")
        number = float(text.replace(",", "."))
        if abs(number) > MAX_SCORE:
            raise Refusal(f"The {what} {quoted(cell)} is too large.")
        # Adding zero turns -0.0 into 0.0.
        return number + 0.0

    def _is_decimal(self, mark: str, cell: str) -> bool:
        usual = self._sheet.table.usual_decimal_mark
        if self._marks_in_use == {mark} or (mark == usual and not self._marks_in_use):
            return True
        if self._marks_in_use == {usual}:
            return False
        whole = cell.replace(mark, "")
        raise Refusal(
            f"{quoted(cell)} could be thousands or decimals. "
            f"Write {whole} for the one, or {cell}0 for the other."
        )

    @cached_property
    def _marks_in_use(self) -> set[str]:
        """The decimal marks of the numbers that read only one way."""
        return {
            found[1]
            for _, cell in self._sheet.cells(*self._fields)
            if (found := re.fullmatch(r"[-+]?\d*([.,])\d+", cell))
            and not _EITHER_WAY.fullmatch(cell)
        }


def turned_into_date(cell: str, what: str) -> Refusal:
    return Refusal(
        f"The {what} {quoted(cell)} looks as if a spreadsheet has turned it into a date or a time. "
        "Format the column as text, and type it again."
    )
