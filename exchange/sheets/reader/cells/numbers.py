"""Reads a sheet's numbers, and never guesses between thousands and decimals."""

import re
from functools import cached_property

from core.errors import Refusal
from core.messages import gettext as _
from exchange.sheets.reader.cells.dates import looks_like_date
from exchange.sheets.reader.cells.text import GROUPED, NUMBER, cell_refusal, plain, turned_into_date
from exchange.sheets.reader.sheet import Sheet
from exchange.sheets.reader.tables import quoted
from leagues.rules.results import MAX_SCORE

# 1,234 is a thousand and more in London, and a little over one in Paris.
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")


class NumberReader:
    """Reads the numbers in some fields of a sheet, which together show its decimal mark."""

    def __init__(self, sheet: Sheet, *fields: str) -> None:
        self._sheet = sheet
        self._fields = fields

    def read(self, cell: str, field: str) -> float | None:
        if not cell:
            return None
        text = plain(cell) if len(cell) <= 40 else ""
        grouped = GROUPED.fullmatch(text)
        if grouped and not (_EITHER_WAY.fullmatch(text) and self._is_decimal(grouped[1], cell)):
            text = text.replace(grouped[1], "")
        if not NUMBER.fullmatch(text):
            if looks_like_date(cell):
                raise turned_into_date(cell, field)
            # Translators: %(field)s is the bare name of a field, such as score or weight.
            raise cell_refusal(_("The %(field)s %(cell)s is not a number."), cell, field)
        number = float(text.replace(",", "."))
        if abs(number) > MAX_SCORE:
            # Translators: %(field)s is the bare name of a field, such as score or weight.
            raise cell_refusal(_("The %(field)s %(cell)s is too large."), cell, field)
        # Adding zero turns -0.0 into 0.0.
        return number + 0.0

    def _is_decimal(self, mark: str, cell: str) -> bool:
        usual = self._sheet.table.usual_decimal_mark
        if self._marks_in_use == {mark} or (mark == usual and not self._marks_in_use):
            return True
        if self._marks_in_use == {usual}:
            return False
        message = _(
            "%(cell)s could be thousands or decimals. "
            "Write %(whole)s for the one, or %(decimal)s for the other."
        )
        spellings = {"whole": cell.replace(mark, ""), "decimal": f"{cell}0"}
        raise Refusal(message % {"cell": quoted(cell), **spellings})

    @cached_property
    def _marks_in_use(self) -> set[str]:
        """The decimal marks of the numbers that read only one way."""
        return {
            found[1]
            for _number, cell in self._sheet.cells(*self._fields)
            if (found := re.fullmatch(r"[-+]?\d*([.,])\d+", cell))
            and not _EITHER_WAY.fullmatch(cell)
        }
