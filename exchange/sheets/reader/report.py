"""What reading a sheet did not import, row by row, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from core.messages import Message, Text, ngettext
from exchange.sheets.reader.tables import quoted

MAX_LISTED_BAD_ROWS = 1000
ROWS_NAMED = 10

# Each is a sentence for the report, and the cell that it is about.
Notes = list[tuple[Message, str]]


class BadRow(NamedTuple):
    number: int
    cause: Text


@dataclass
class BadRows:
    """Counts every bad row, and keeps as many as anyone would read."""

    count: int = 0
    _listed: list[BadRow] = field(default_factory=list)

    def add(self, number: int, cause: Text) -> None:
        self.count += 1
        if self.count <= MAX_LISTED_BAD_ROWS:
            self._listed.append(BadRow(number, cause))

    @property
    def listed(self) -> list[BadRow]:
        return sorted(self._listed, key=attrgetter("number"))

    def lines(self) -> list[Text]:
        lines = [about_rows([row.number], 1, row.cause) for row in self.listed]
        unlisted = self.count - len(lines)
        return [*lines, and_more(unlisted)] if unlisted else lines


@dataclass
class _Note:
    sentence: Message
    example: str
    count: int = 0
    first_rows: list[int] = field(default_factory=list)


@dataclass
class ImportReport:
    """Accounts for each filled row below the header: imported, bad, or left out."""

    bad_rows: BadRows = field(default_factory=BadRows)
    left_out: int = 0
    # By msgid, since hashing a message would translate it for every row.
    _notes: dict[str, _Note] = field(default_factory=dict)

    def leave_out(self, row: int, sentence: Message) -> None:
        """Count a row that holds no result, and needs no mending."""
        self.left_out += 1
        self.note(row, sentence)

    def note(self, row: int, sentence: Message, cell: str = "") -> None:
        """Say what of a row is not imported. Rows with the same sentence share one line."""
        note = self._notes.setdefault(sentence.msgid, _Note(sentence, cell))
        note.count += 1
        if note.count <= ROWS_NAMED:
            note.first_rows.append(row)

    def notes(self) -> list[Text]:
        return [
            about_rows(sorted(note.first_rows), note.count, note.sentence, note.example)
            for note in self._notes.values()
        ]


def about_rows(first_rows: Sequence[int], count: int, sentence: Text, example: str = "") -> Text:
    """Put row numbers before a sentence, as in "Rows 4, 7 and 12 more: ..."."""
    if example:
        line = ngettext(
            "Row %(rows)s, as in %(cell)s: %(sentence)s",
            "Rows %(rows)s, as in %(cell)s: %(sentence)s",
            count,
        )
    else:
        line = ngettext("Row %(rows)s: %(sentence)s", "Rows %(rows)s: %(sentence)s", count)
    named = [str(row) for row in first_rows[:ROWS_NAMED]]
    rows = short_list(named, more=count - len(named))
    return line % {"rows": rows, "cell": quoted(example), "sentence": sentence}


def short_list(first: Sequence[Text], *, more: int) -> Text:
    """List the first few of some things, as in "a, b and 12 more"."""
    if more:
        message = ngettext("%(items)s and %(count)s more", "%(items)s and %(count)s more", more)
        return message % {"items": first, "count": more}
    return Message("%(items)s") % {"items": first}


def and_more(count: int) -> Text:
    """Make the last line of a list that is cut short."""
    return ngettext("And %(count)s more.", "And %(count)s more.", count) % {"count": count}
