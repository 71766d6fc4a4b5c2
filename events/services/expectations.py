"""An event's expected times, from its published timetable and what has happened so far."""

from datetime import datetime
from typing import NamedTuple

import numpy as np

from events.planner.clock import ROUND_MINUTES, minute_of, moment_of
from events.planner.expectations import Estimate, Outing, expect
from events.services.loading import EventFixture, LoadedEvent
from events.services.problems import is_over


class ExpectedTime(NamedTuple):
    """It falls between `earliest` and `latest` four times in five."""

    likely: datetime
    earliest: datetime
    latest: datetime


class ExpectedTimes(NamedTuple):
    starts: dict[EventFixture, ExpectedTime]
    end: ExpectedTime | None


def expected_times(loaded: LoadedEvent, now: datetime) -> ExpectedTimes:
    """Play the rest of the day out. There are none before it starts, or once it is over."""
    bookings = loaded.published.values()
    if is_over(loaded, now) or all(now < booking.start for booking in bookings):
        return ExpectedTimes({}, None)
    outings = [_outing(loaded, fixture) for fixture in loaded.fixtures]
    # With a fixed seed, the times change only when the day does.
    rng = np.random.default_rng(0)
    starts, end = expect(outings, loaded.event.rest_minutes, now.timestamp() / 60, rng)
    return ExpectedTimes(
        {
            loaded.fixtures[at]: rounded(each, outings[at].booked or 0)
            for at, each in starts.items()
        },
        end and rounded(end, 0),
    )


def rounded(estimate: Estimate, booked: int) -> ExpectedTime:
    """Round to five minutes, but keep the booked time for a match that is about on time."""
    minutes = (
        booked if each < booked + ROUND_MINUTES / 2 else round(each / ROUND_MINUTES) * ROUND_MINUTES
        for each in estimate
    )
    return ExpectedTime(*map(moment_of, minutes))


def _outing(loaded: LoadedEvent, fixture: EventFixture) -> Outing:
    row, booking = fixture.row, loaded.published.get(fixture.key)
    # One that is booked on a closed court will be moved, and nobody can say where to.
    booking = None if booking and booking.court.is_closed and fixture.is_to_come else booking
    began = row and (row.called_at or row.played_from)
    ended = row and fixture.was_played and (row.played_until or row.entered_at)
    return Outing(
        fixture.minutes,
        fixture.key.tournament,
        fixture.people,
        fixture.after,
        court=row.court_id if row and row.court_id else booking.court_id if booking else None,
        booked=minute_of(booking.start) if booking and (fixture.drawn.is_open or ended) else None,
        began=began.timestamp() / 60 if began else None,
        ended=ended.timestamp() / 60 if ended else None,
    )
