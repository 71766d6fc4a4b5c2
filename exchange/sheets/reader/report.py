"""What reading a sheet did not import, row by row, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from exchange.sheets.reader.tables import BadRows, quoted

ROWS_NAMED = 10


@dataclass
class _Note:
    example: str
    count: int = 0
    first_rows: list[int] = field(default_factory=list)


@dataclass
class ImportReport:
    """Each filled row below the header is imported, or is a bad row, or is counted as left out."""

    bad_rows: BadRows = field(default_factory=BadRows)
    left_out: int = 0
    _notes: dict[str, _Note] = field(default_factory=dict)

    def leave_out(self, row: int, cause: str) -> None:
        """For a row that holds no result, and needs no mending."""
        self.left_out += 1
        self.note(row, f"Left out, because {cause}.")

    def note(self, row: int, sentence: str, cell: str = "") -> None:
        """For a row that is imported, though not all of it. Equal sentences make one line."""
        note = self._notes.setdefault(sentence, _Note(cell))
        note.count += 1
        if note.count <= ROWS_NAMED:
            note.first_rows.append(row)

    def notes(self) -> list[str]:
        return [
            f"{_name_rows(note.first_rows, note.count)}"
            f"{f', as in {quoted(note.example)}' if note.example else ''}: {sentence}"
            for sentence, note in self._notes.items()
        ]


def _name_rows(rows: Sequence[int], count: int) -> str:
    """As in "Row 4", or "Rows 4, 7 and 12 more"."""
    named = sorted(rows)
    more = count - len(named)
    listed = ", ".join(map(str, named)) + (f" and {more:,} more" if more else "")
    return f"Rows {listed}" if len(named) > 1 else f"Row {listed}"
