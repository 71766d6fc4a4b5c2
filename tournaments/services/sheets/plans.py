"""What importing a sheet would do. Making a plan changes nothing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from django.contrib.auth.models import User

from core.errors import Refusal
from core.wording import counted
from jobs.run import Progress
from tournaments.exchange.sheets.sheet import Sheet
from tournaments.exchange.sheets.tables import BadRows, quoted
from tournaments.models import Discipline, Import, League
from tournaments.models.files import tidy_file_name
from tournaments.services.editing import Edit, editing
from tournaments.services.sheets.batches import hidden_import, publish
from tournaments.services.sheets.disciplines import Disciplines
from tournaments.services.sheets.rosters import Roster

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


class Plan(ABC):
    """Read from a sheet for a league, which need not be saved yet."""

    bad_rows: BadRows
    roster: Roster
    # As the new rows spell them. An empty one stands for the chosen discipline.
    _discipline_names: list[str]

    def __init__(self, league: League, sheet: Sheet, choices: Choices, progress: Progress) -> None:
        self.league = league
        self.choices = choices
        self.disciplines = Disciplines(league, choices.discipline)
        self._progress = progress
        self._imports_compared = self._published_imports()
        self._sheet_name = sheet.table.name if len(sheet.table.sheet_names) > 1 else ""
        self._read(sheet)
        self._compare()

    @property
    @abstractmethod
    def is_blank(self) -> bool:
        """Whether the sheet has no good row."""

    @property
    @abstractmethod
    def adds_nothing(self) -> bool: ...

    @abstractmethod
    def describe(self) -> str:
        """What is new, as in "6 matches and 4 new players"."""

    @abstractmethod
    def sample(self, count: int) -> list[dict[str, object]]:
        """Some of what is new, for the preview."""

    @abstractmethod
    def check_same_players(self) -> None:
        """Refuse where the sheet shows that names which were ticked as one player are two."""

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

    def remarks(self) -> Iterator[str]:
        """What was decided while reading, so that nothing is decided silently."""
        if self._sheet_name:
            yield f"Only the sheet {quoted(self._sheet_name)} is read."
        for new in self.disciplines.unsaved(self._discipline_names):
            if self.league.pk:
                yield f"{new} is a new discipline."
            if new.lowest_wins:
                yield f"The places show that the lowest score wins in {new}."

    def check(self) -> None:
        if self.bad_rows.count and (self.is_blank or not self.choices.skip_bad):
            advice = "" if self.is_blank else " Mend them, or leave them out with --skip-bad."
            rows = counted(self.bad_rows.count, "bad row")
            message = f"Nothing was imported, because the file has {rows}.{advice}"
            raise Refusal(message, field="skip_bad", details=self.bad_rows.lines())
        if self.is_blank:
            raise Refusal("The file has no rows below its header.", field="file")
        self.check_same_players()

    def carry_out(
        self,
        user: User | None,
        file_name: str,
        when_published: Callable[[Import], None] = lambda batch: None,
    ) -> None:
        """Import all that is new, or nothing."""
        self.check()
        while not self.adds_nothing:
            with hidden_import(self.league, user, tidy_file_name(file_name), self._wait) as batch:
                if self._published_imports() == self._imports_compared:
                    self._save(batch, when_published)
                    return
            # Another import came first. Comparing is too slow to do while holding the turn.
            self._imports_compared = self._published_imports()
            self._compare()

    def _save(self, batch: Import, when_published: Callable[[Import], None]) -> None:
        self._write(batch)
        self._report_saving(1)
        with editing(self.league, batch.user) as edit:
            batch.summary = self.describe()
            self._reveal(edit, batch)
            publish(batch)
            edit.log(f"imported {batch.summary}", after={"file": batch.file_name})
            when_published(batch)

    def outcome(self) -> str:
        if self.adds_nothing:
            return "Nothing was added: the league already has everything in this file."
        skipped = f", leaving out {counted(self.bad_rows.count, 'bad row')}"
        return f"Imported {self.describe()}{skipped if self.bad_rows.count else ''}."

    def _published_imports(self) -> set[int]:
        published = Import.objects.filter(league_id=self.league.pk or 0, is_published=True)
        return set(published.values_list("pk", flat=True))

    def _report_reading(self, share: float) -> None:
        self._progress(int(share * _STEPS), _STEPS, "Reading the file")

    def _report_saving(self, share: float) -> None:
        self._progress(int(share * _STEPS), _STEPS, "Saving")

    def _wait(self) -> None:
        self._progress(0, _STEPS, "Waiting for another import to finish")
