"""What importing a sheet would do. Making a plan changes nothing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from django.contrib.auth.models import User

from core.errors import Conflict, Refusal
from core.wording import counted
from exchange.activity import ImportActivity
from exchange.models.files import tidy_file_name
from exchange.sheets.reader.report import ImportReport
from exchange.sheets.reader.sheet import Sheet
from exchange.sheets.reader.tables import BadRows, quoted
from exchange.sheets.services.changes import ChangedRowsQuestion
from exchange.sheets.services.disciplines import Disciplines
from exchange.sheets.services.rosters import NamesInFile
from exchange.text import encoding_label
from jobs.run import Progress
from leagues.models import Discipline, Import, League
from leagues.rules.counts import describe_counts
from leagues.services.editing import Edit, edit_league
from leagues.services.hidden_imports import hidden_import, publish_import

NAMES_SHOWN = 20
_STEPS = 1000


@dataclass(frozen=True)
class Choices:
    """What the organiser has said about a sheet. Whatever is empty is worked out from it."""

    columns: dict[str, str] = field(default_factory=dict)
    dates: str = ""
    sheet: str = ""
    discipline: str = ""
    skip_bad: bool = False
    same_players: list[str] = field(default_factory=list)
    encoding: str = ""
    header_row: int | None = None
    lowest_wins: bool = False
    # An `Answer`, and on the page the digest of the question that it answers.
    changed: str = ""
    question: str = ""


class ImportPlan(ABC):
    """Read from a sheet for a league, which need not be saved yet."""

    report: ImportReport
    roster: NamesInFile
    # As the new rows spell them. An empty one stands for the chosen discipline.
    _discipline_names: list[str]

    def __init__(self, league: League, sheet: Sheet, choices: Choices, progress: Progress) -> None:
        self.league = league
        self._is_new_league = not league.pk
        self.choices = choices
        self.disciplines = Disciplines(league, choices.discipline, lowest_wins=choices.lowest_wins)
        self._progress = progress
        self._imports_compared = self._published_imports()
        self._sheet_notes = list(sheet.notes())
        self._encoding = sheet.table.encoding
        self._read(sheet)
        self._compare()

    @property
    def bad_rows(self) -> BadRows:
        return self.report.bad_rows

    @property
    def question(self) -> ChangedRowsQuestion | None:
        """About rows that differ from what the league has, if there are any."""
        return None

    @property
    @abstractmethod
    def is_blank(self) -> bool:
        """Whether the sheet has no good row."""

    @property
    @abstractmethod
    def adds_nothing(self) -> bool: ...

    @abstractmethod
    def counts(self) -> dict[str, int]:
        """Count what is new, by the kinds that `describe_counts` knows."""

    @abstractmethod
    def sample(self, count: int) -> list[dict[str, object]]:
        """Some of what is new, for the preview."""

    @abstractmethod
    def names_in_file(self) -> Iterator[str]: ...

    @abstractmethod
    def check_choices(self) -> None:
        """Refuse a choice that the sheet rules out, such as two opponents ticked as one player."""

    @abstractmethod
    def _read(self, sheet: Sheet) -> None: ...

    @abstractmethod
    def _compare(self) -> None:
        """Find what the league does not have yet."""

    @abstractmethod
    def _write(self, batch: Import) -> None:
        """Write the rows that stay hidden."""

    @abstractmethod
    def _reveal(self, edit: Edit, batch: Import) -> None:
        """Do what must happen in the same transaction as publishing."""

    @property
    def first_discipline(self) -> Discipline:
        """The one that a new league starts with."""
        return self.disciplines[next(iter(self._discipline_names), "")]

    @property
    def has_new_discipline(self) -> bool:
        return not all(each.pk for each in self.disciplines.used(self._discipline_names))

    def encoding_remark(self) -> str:
        """Bytes do not say whether they spell Hélène or Hélčne, so someone has to look."""
        if not self._encoding:
            return ""
        names = list(dict.fromkeys(name for name in self.names_in_file() if not name.isascii()))
        more = f" and {len(names) - NAMES_SHOWN:,} more" if names[NAMES_SHOWN:] else ""
        listed = ", ".join(map(quoted, names[:NAMES_SHOWN])) + more
        depend = f"These names depend on that: {listed}." if names else "No name depends on that."
        return f"The file is not Unicode, and is read as {encoding_label(self._encoding)}. {depend}"

    def remarks(self) -> Iterator[str]:
        """What was decided while reading, so that nothing is decided silently."""
        yield from self._sheet_notes
        yield from self.report.notes()
        for each in self.disciplines.used(self._discipline_names):
            if not each.pk and not self._is_new_league:
                yield f"{each} is a new discipline."
            if self.choices.lowest_wins and not each.lowest_wins:
                yield f"{each} is no new discipline, so the highest score still wins there."

    def check(self) -> None:
        if self.bad_rows.count and (self.is_blank or not self.choices.skip_bad):
            advice = "" if self.is_blank else " Mend them, or leave them out with --skip-bad."
            rows = counted(self.bad_rows.count, "bad row")
            message = f"Nothing was imported, because the file has {rows}.{advice}"
            details = [*self.bad_rows.lines(), *self._sheet_notes]
            raise Refusal(message, field="skip_bad", details=details)
        if self.is_blank:
            raise Refusal("The file has no rows below its header.", field="file")
        if (question := self.question) and question.is_required:
            if self.choices.question not in ("", question.digest):
                raise Conflict("The league has changed since the preview. Update the preview.")
            if not self.choices.changed:
                message = f"Nothing was imported. {question.text}"
                raise Refusal(message, field="changed", details=question.lines())
        self.check_choices()

    def carry_out(
        self,
        user: User | None,
        file_name: str,
        when_published: Callable[[Import], None] = lambda batch: None,
        *,
        into: League | None = None,
    ) -> None:
        """Import all that is new, or nothing. A plan for an unsaved league needs the saved one."""
        self.check()
        self.league = into or self.league
        while not self.adds_nothing:
            with hidden_import(self.league, user, tidy_file_name(file_name), self._wait) as batch:
                if self._published_imports() == self._imports_compared:
                    self._save(batch, when_published)
                    return
            # Another import came first. Comparing is too slow to do while holding the turn.
            self._imports_compared = self._published_imports()
            self._compare()
            self.check()

    def _save(self, batch: Import, when_published: Callable[[Import], None]) -> None:
        self._write(batch)
        self._report_saving(1)
        with edit_league(self.league, batch.user) as edit:
            if self._published_imports() != self._imports_compared:
                raise Conflict("An import was undone while this one ran. Try again.")
            batch.counts = self.counts()
            self._reveal(edit, batch)
            publish_import(batch)
            edit.log(
                ImportActivity.FILE_IMPORTED, after={"file": batch.file_name}, counts=batch.counts
            )
            when_published(batch)

    def outcome(self) -> str:
        if self.adds_nothing:
            what = "every good row" if self.bad_rows.count else "everything"
            return f"Nothing was added: the league already has {what} in this file."
        skipped = f", leaving out {counted(self.bad_rows.count, 'bad row')}"
        return f"Imported {describe_counts(self.counts())}{skipped if self.bad_rows.count else ''}."

    def _published_imports(self) -> set[int]:
        published = Import.objects.filter(league_id=self.league.pk or 0, is_published=True)
        return set(published.values_list("pk", flat=True))

    def _report_reading(self, share: float) -> None:
        self._progress(int(share * _STEPS), _STEPS, "Reading the file")

    def _report_saving(self, share: float) -> None:
        self._progress(int(share * _STEPS), _STEPS, "Saving")

    def _wait(self) -> None:
        self._progress(0, _STEPS, "Waiting for another import to finish")
