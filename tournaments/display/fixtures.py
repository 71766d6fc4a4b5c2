"""One fixture and its neighbours, read without the rest of its tournament."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from tournaments.display.boxes import whereabouts
from tournaments.drawing.boxes import BYES, Line, line_of, note_on, ordinal
from tournaments.formats.slots import NOBODY, Source
from tournaments.formats.summaries import full_summary
from tournaments.forms.competitions.results import SignedCardField
from tournaments.models import Entrant, Fixture, Report


@dataclass(frozen=True)
class Version:
    """One side's account of a result. `signed` is that result, for a form to send back."""

    by: Entrant
    says: str
    signed: str


@dataclass(frozen=True)
class Reported:
    """A player's report, and after it the other side's version where there is one."""

    report: Report
    versions: list[Version]
    disputed_by: Entrant | None


def described(report: Report, entrants: Mapping[int, Entrant]) -> Reported:
    sides = [entrants[number] for number in report.card.entrants]
    names, by_pk = {e.number: e.name for e in sides}, {e.pk: e for e in sides}
    disputed_by = by_pk.get(report.disputed_by_id or 0)
    given = [(by_pk[report.entrant_id], report.card), (disputed_by, report.counter_card)]
    versions = [
        Version(by, full_summary(card, names), SignedCardField.sign(card))
        for by, card in given
        if by and card
    ]
    return Reported(report, versions, disputed_by)


class FixtureDisplay:
    def __init__(self, fixture: Fixture) -> None:
        self.fixture, self.slot = fixture, fixture.slot
        self.sides = fixture.load_entrants()
        self.entrants = {entrant.number: entrant for entrant in self.sides}
        self.whereabouts, self.note = whereabouts(fixture), note_on(fixture.card)

    @property
    def place_in_draw(self) -> str:
        where = f"?stage={self.fixture.stage.number}&match={self.slot.number}"
        return f"{self.fixture.tournament.get_absolute_url()}{where}"

    @cached_property
    def neighbours(self) -> dict[int, Fixture]:
        numbers = [*self.fixture.feeds, *(source.slot for source in self.slot.sources)]
        return {f.number: f for f in self.fixture.stage.fixtures.filter(number__in=numbers)}

    @property
    def lines(self) -> list[tuple[Line, Entrant | None, Fixture | None]]:
        """Each side, with its entrant and the fixture that it comes from, where it has them."""
        lines = []
        for side, source in zip(self.fixture.sides, self.slot.sources, strict=True):
            if entrant := self.entrants.get(side):
                played_as = self.fixture.stage.options.format
                line = line_of(played_as, self.slot, self.fixture.card, side, entrant.name)
            else:
                line = Line(side, "Bye" if side == NOBODY else self._origin(source))
            lines.append((line, entrant, self.neighbours.get(source.slot)))
        if self.slot.bye:
            lines.append((Line(NOBODY, BYES[self.slot.bye]), None, None))
        return lines

    @property
    def onward(self) -> list[tuple[str, Fixture]]:
        """Where each place leads."""
        ways = [
            (source.place, fixture)
            for fixture in self.neighbours.values()
            for source in fixture.slot.sources
            if source.slot == self.slot.number and not fixture.slot.is_second_final
        ]
        return [(self._finisher(place), to) for place, to in sorted(ways, key=lambda way: way[0])]

    @property
    def reported(self) -> Reported | None:
        report = getattr(self.fixture, "report", None)
        return described(report, self.entrants) if report else None

    def _origin(self, source: Source) -> str:
        if not source.slot:
            return "A qualifier"
        return f"{self._finisher(source.place)} of match {source.slot}"

    def _finisher(self, place: int) -> str:
        is_duel = self.fixture.stage.options.format.is_elimination
        return ("Winner", "Loser")[place - 1] if is_duel else ordinal(place)
