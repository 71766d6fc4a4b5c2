"""What importing a sheet would do. Making a plan changes nothing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from django.contrib.auth.models import User

from core.errors import Conflict, Refusal
from core.messages import Text, join, ngettext
from core.messages import gettext as _
from exchange.activity import ImportActivity
from exchange.models.files import tidy_file_name
from exchange.sheets.reader.report import BadRows, ImportReport, short_list
from exchange.sheets.reader.sheet import Sheet
from exchange.sheets.reader.tables import quoted
from exchange.sheets.services.changed_rows import ChangedRowsQuestion
from exchange.sheets.services.disciplines import DisciplinesInFile
from exchange.sheets.services.player_names import NamesInFile
from exchange.text import encoding_label
from jobs.attempts import Progress
from leagues.models import Discipline, Import, League
from leagues.rules.counts import describe_counts
from leagues.services.editing import Edit, edit_league
from leagues.services.hidden_imports import hidden_import, publish_import

NAMES_SHOWN = 20
_STEPS = 1000


@dataclass(frozen=True)
class ImportChoices:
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
    # A `ChangedRowAction`, and on the page the digest of the question that it answers.
    changed: str = ""
    question: str = ""


class ImportPlan(ABC):
    """Reads a sheet and compares it with a league, which need not be saved yet. `run` imports."""

    report: ImportReport
    names: NamesInFile
    # As the new rows spell them. An empty one stands for the chosen discipline.
    _discipline_names: list[str]

    def __init__(
        self, league: League, sheet: Sheet, choices: ImportChoices, progress: Progress
    ) -> None:
        self.league = league
        self._is_new_league = not league.pk
        self.choices = choices
        self.disciplines = DisciplinesInFile(
            league, choices.discipline, lowest_wins=choices.lowest_wins
        )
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
        """The question to ask about rows that differ from what the league has, if any do."""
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
        """Describe some of what is new, for the preview."""

    @abstractmethod
    def texts_in_file(self) -> Iterator[str]: ...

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

    def encoding_remark(self) -> Text:
        """List the names that depend on a guessed encoding, for someone to check.

        Bytes do not say whether they spell Hélène or Hélčne.
        """
        if not self._encoding:
            return ""
        names = list(dict.fromkeys(name for name in self.texts_in_file() if not name.isascii()))
        if names:
            remark = _(
                "The file is not Unicode, and is read as %(encoding)s. "
                "These names depend on that: %(names)s."
            )
        else:
            remark = _(
                "The file is not Unicode, and is read as %(encoding)s. No name depends on that."
            )
        first = [quoted(name) for name in names[:NAMES_SHOWN]]
        listed = short_list(first, more=len(names) - len(first))
        return remark % {"encoding": encoding_label(self._encoding), "names": listed}

    def remarks(self) -> Iterator[Text]:
        """Say what was decided while reading, so that nothing is decided silently."""
        yield from self._sheet_notes
        yield from self.report.notes()
        for each in self.disciplines.used(self._discipline_names):
            if not each.pk and not self._is_new_league:
                yield _("%(discipline)s is a new discipline.") % {"discipline": each}
            if self.choices.lowest_wins and not each.lowest_wins:
                remark = _(
                    "%(discipline)s is no new discipline, so the highest score still wins there."
                )
                yield remark % {"discipline": each}

    def check(self) -> None:
        if self.bad_rows.count and (self.is_blank or not self.choices.skip_bad):
            raise self._refusal_of_bad_rows()
        if self.is_blank:
            raise Refusal(_("The file has no rows below its header."), field="file")
        if (question := self.question) and question.is_required:
            if self.choices.question not in ("", question.digest):
                raise Conflict(_("The league has changed since the preview. Update the preview."))
            if not self.choices.changed:
                message = join(" ", [_("Nothing was imported."), question.text])
                raise Refusal(message, field="changed", details=question.lines())
        self.check_choices()

    def run(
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
            # Another import came first. Compare again, outside the write lock, because it is slow.
            self._imports_compared = self._published_imports()
            self._compare()
            self.check()

    def _save(self, batch: Import, when_published: Callable[[Import], None]) -> None:
        self._write(batch)
        self._report_saving(1)
        with edit_league(self.league, batch.user) as edit:
            if self._published_imports() != self._imports_compared:
                raise Conflict(_("An import was undone while this one ran. Try again."))
            batch.counts = self.counts()
            self._reveal(edit, batch)
            publish_import(batch)
            edit.log(
                ImportActivity.FILE_IMPORTED, after={"file": batch.file_name}, counts=batch.counts
            )
            when_published(batch)

    def outcome(self) -> Text:
        bad_rows = self.bad_rows.count
        if self.adds_nothing and bad_rows:
            return _("Nothing was added: the league already has every good row in this file.")
        if self.adds_nothing:
            return _("Nothing was added: the league already has everything in this file.")
        added = describe_counts(self.counts())
        if not bad_rows:
            return _("Imported %(added)s.") % {"added": added}
        return ngettext(
            "Imported %(added)s, leaving out %(count)s bad row.",
            "Imported %(added)s, leaving out %(count)s bad rows.",
            bad_rows,
        ) % {"added": added, "count": bad_rows}

    def _refusal_of_bad_rows(self) -> Refusal:
        message = ngettext(
            "Nothing was imported, because the file has %(count)s bad row.",
            "Nothing was imported, because the file has %(count)s bad rows.",
            self.bad_rows.count,
        ) % {"count": self.bad_rows.count}
        advice = [] if self.is_blank else [_("Mend them, or leave them out with --skip-bad.")]
        details = [*self.bad_rows.lines(), *self._sheet_notes]
        return Refusal(join(" ", [message, *advice]), field="skip_bad", details=details)

    def _published_imports(self) -> set[int]:
        published = Import.objects.filter(league_id=self.league.pk or 0, is_published=True)
        return set(published.values_list("pk", flat=True))

    def _report_reading(self, share: float) -> None:
        self._progress(int(share * _STEPS), _STEPS, _("Reading the file"))

    def _report_saving(self, share: float) -> None:
        self._progress(int(share * _STEPS), _STEPS, _("Saving"))

    def _wait(self) -> None:
        self._progress(0, _STEPS, _("Waiting for another import to finish"))
