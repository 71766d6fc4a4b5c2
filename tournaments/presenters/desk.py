"""The desk as its page shows it: queues of matches, reports and the latest results."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.messages import Text
from leagues.models import Court
from leagues.services.courts import courts_in_use
from tournaments.models import Fixture, Report
from tournaments.presenters.boxes import FixtureBox
from tournaments.presenters.fixtures import ReportDisplay, describe_report
from tournaments.presenters.tournament import TournamentDisplay
from tournaments.services.desk import desk_of

LATEST_RESULTS = 8


class CourtLine(NamedTuple):
    """A court, what is on it, and the match that is booked there next."""

    court: Court
    taken_by: Text
    playing: FixtureBox | None
    next: FixtureBox | None

    @property
    def is_free(self) -> bool:
        return not (self.taken_by or self.court.is_closed)


class DeskDisplay:
    def __init__(self, display: TournamentDisplay) -> None:
        self.loaded, self.display = display.loaded, display
        desk = desk_of(self.loaded)
        self.held, self.playing, self.playable = dict(desk.held), desk.playing, desk.playable
        self.fixtures = [*desk.playing, *desk.playable, *self.held]

    @cached_property
    def board(self) -> list[CourtLine]:
        tournament = self.loaded.tournament
        in_use = courts_in_use(tournament.league)
        playing = {fixture.court: fixture for fixture in self.playing}
        due = {fixture.court: fixture for fixture in reversed([*self.playable, *self.held])}
        return [
            CourtLine(
                court,
                in_use.get(court.pk, ""),
                *(self.display.box(of[court]) if court in of else None for of in (playing, due)),
            )
            for court in tournament.courts
        ]

    @property
    def can_fill_courts(self) -> bool:
        return bool(self.playable) and any(line.is_free for line in self.board)

    def queues(self, boxes: Sequence[FixtureBox]) -> list[tuple[str, list[FixtureBox]]]:
        """Sort one page of the boxes under their headings, and leave out an empty heading."""
        playing = [box for box in boxes if box.fixture and box.fixture.called_at]
        held = [box for box in boxes if box.fixture in self.held]
        ready = [
            b for b in boxes if b.fixture and not (b.fixture.called_at or b.fixture in self.held)
        ]
        queues = [
            (_("Playing now"), playing),
            (pgettext("matches that can be called", "Ready"), ready),
            (_("Waiting for a player"), held),
        ]
        return [(heading, queue) for heading, queue in queues if queue]

    @property
    def reports(self) -> list[ReportDisplay]:
        reports = Report.objects.filter(fixture__tournament=self.loaded.tournament)
        return [
            describe_report(report, self.loaded.entrants)
            for report in reports.select_related("fixture").order_by("pk")
        ]

    @cached_property
    def latest(self) -> list[FixtureBox]:
        played = [fixture for fixture in self.loaded.fixtures.values() if fixture.result]
        played.sort(key=entry_order, reverse=True)
        return [self.display.box(fixture) for fixture in played[:LATEST_RESULTS]]


def entry_order(fixture: Fixture) -> tuple[float, int]:
    """Order results as they were entered. An imported one has no time, so its match's id counts."""
    return fixture.entered_at.timestamp() if fixture.entered_at else 0, fixture.match_id or 0
