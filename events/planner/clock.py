"""Between the planner's minutes and dates, and a court's hours by the local clocks."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta, tzinfo
from math import ceil

from events.planner.problem import Period, merged, without

# Times that Tiltyard chooses or estimates are whole multiples of this.
ROUND_MINUTES = 5


def minute_of(moment: datetime) -> int:
    return int(moment.timestamp() // 60)


def moment_of(minute: float) -> datetime:
    return datetime.fromtimestamp(minute * 60, UTC)


def rounded_up(moment: datetime) -> int:
    return ceil(minute_of(moment) / ROUND_MINUTES) * ROUND_MINUTES


def period_of(start: datetime, end: datetime) -> Period:
    return Period(ceil(start.timestamp() / 60), minute_of(end))


def within_opening_hours(
    periods: Sequence[Period], opens: time | None, closes: time | None, zone: tzinfo
) -> list[Period]:
    """Cut periods down to the hours that a court keeps on every day."""
    if not (opens or closes):
        return list(periods)
    opens, closes = opens or time.min, closes or time.min
    shut = []
    for period in periods:
        first, last = (moment_of(minute).astimezone(zone).date() for minute in period)
        for number in range(-1, (last - first).days + 1):
            day = first + timedelta(number)
            reopening = day + timedelta(days=opens < closes)
            times = datetime.combine(day, closes, zone), datetime.combine(reopening, opens, zone)
            shut.append(Period(*map(minute_of, times)))
    return without(periods, merged(shut))
