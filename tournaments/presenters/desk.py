"""The desk as its page shows it: queues of matches, reports and the latest results."""

from collections.abc import Sequence
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.models import Fixture, Report
from tournaments.presenters.boxes import FixtureBox
from tournaments.presenters.fixtures import ReportDisplay, describe_report
from tournaments.presenters.tournament import TournamentDisplay
from tournaments.services.desk import desk_of

LATEST_RESULTS = 8


class DeskDisplay:
    def __init__(self, display: TournamentDisplay) -> None:
        self.loaded, self.display = display.loaded, display
        desk = desk_of(self.loaded)
        self.held, self.free_courts = dict(desk.held), desk.free_courts
        self.can_fill_courts = bool(desk.free_courts and desk.playable)
        self.fixtures = [*desk.playing, *desk.playable, *self.held]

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
        played.sort(key=_entry_order, reverse=True)
        return [self.display.box(fixture) for fixture in played[:LATEST_RESULTS]]


def _entry_order(fixture: Fixture) -> tuple[float, int]:
    """Order results as they were entered. An imported one has no time, so its match's id counts."""
    return fixture.entered_at.timestamp() if fixture.entered_at else 0, fixture.match_id or 0
