"""A stored event, driven through the services, and a clock that tests can set."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from events.models import Event
from events.presenters.event import event_display
from events.services.clashes import review
from events.services.loading import load_event
from events.services.organising import create_event
from events.services.planning import Approach, propose, save_proposal
from events.services.publishing import publish

NINE = datetime(2031, 5, 10, 9, tzinfo=UTC)


def at(minutes):
    """So many minutes after nine on the day of the event."""
    return NINE + timedelta(minutes=minutes)


@pytest.fixture
def clock(monkeypatch):
    """`clock(moment)` stops time there. It starts on the evening before the event."""

    def set_to(moment):
        monkeypatch.setattr(timezone, "now", lambda: moment)

    set_to(at(-15 * 60))
    return set_to


@pytest.fixture
def meet(league, clock):
    """`meet(cup, other)` is an event of these, on two courts from nine to five."""
    return lambda *cups, **options: Meet.of(league, *cups, **options)


class Meet:
    def __init__(self, event):
        self.pk = event.pk

    @classmethod
    def of(cls, league, *cups, courts=("North", "South"), sessions=None, minutes=20, **settings):
        tournaments = [(cup.tournament, minutes) for cup in cups]
        sessions = sessions or [(NINE, at(8 * 60))]
        options = {"courts": courts, "tournaments": tournaments, **settings}
        return cls(create_event(league, "Open Day", sessions, **options))

    @property
    def event(self):
        return Event.objects.select_related("league").get(pk=self.pk)

    @property
    def loaded(self):
        return load_event(self.event)

    @property
    def shown(self):
        return event_display(self.event)

    def court(self, name):
        return self.event.courts.select_related("court").get(court__name=name)

    def plan(self, approach=Approach.AFRESH):
        save_proposal(propose(self.event, approach))
        return self

    def publish(self):
        publish(self.event, confirmed=True)
        return self

    def key(self, *between):
        [found] = [f for f in self.loaded.fixtures if {e.name for e in f.entrants} == {*between}]
        return str(found.key)

    @property
    def draft(self):
        return _places(self.loaded.latest)

    @property
    def published(self):
        return _places(self.loaded.published)

    @property
    def clashes(self):
        loaded = self.loaded
        return list(map(str, review(loaded, loaded.latest).sentences()))

    def check(self):
        """Every match to come is booked, by the checker and by a plain look at the stored rows."""
        loaded = self.loaded
        checked = review(loaded, loaded.published)
        assert (checked.clashes, checked.unplaced) == ([], [])
        rest, held = timedelta(minutes=loaded.event.rest_minutes), defaultdict(list)
        to_come = [
            (each, loaded.published[each.key]) for each in loaded.fixtures if each.is_to_come
        ]
        by_row = {(f.row.stage_id, f.row.number): booking for f, booking in to_come if f.row}
        for fixture, booking in to_come:
            assert booking.end - booking.start == timedelta(minutes=fixture.minutes)
            held[booking.court].append((booking.start, booking.end))
            for player in (player for entrant in fixture.entrants for player in entrant.players):
                held[player].append((booking.start, booking.end + rest))
            if row := fixture.row:
                assert (row.court, row.starts_at) == (booking.court, booking.start)
                for fed in filter(None, (by_row.get((row.stage_id, n)) for n in row.feeds)):
                    assert booking.end + rest <= fed.start
        for times in held.values():
            assert all(first[1] <= second[0] for first, second in pairwise(sorted(times)))


def _places(bookings):
    return {str(key): (each.court.name, each.start) for key, each in bookings.items()}
