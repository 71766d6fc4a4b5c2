"""When a league's other events and tournaments need its courts and its players."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from django.db.models import Q

from events.models import Event, EventTournament
from events.planner.clock import period_of
from events.planner.problem import Period
from events.services.loading import LoadedEvent, load_event
from tournaments.services.desk import players_by_fixture, set_between

Periods = defaultdict[int, list[Period]]


def booked_elsewhere(loaded: LoadedEvent) -> tuple[Periods, Periods]:
    """Give the periods by court, and by player with the event's rest around them."""
    courts: Periods = defaultdict(list)
    people: Periods = defaultdict(list)
    event, rest = loaded.event, loaded.event.rest_minutes
    for court, players, time in _others(event, loaded.sessions[0].start, loaded.sessions[-1].end):
        courts[court or 0].append(time)
        for player in players:
            people[player].append(Period(time.start - rest, time.end + rest))
    return courts, people


def _others(
    event: Event, start: datetime, end: datetime
) -> Iterator[tuple[int | None, Sequence[int], Period]]:
    overlapping = event.league.events.filter(
        bookings__is_draft=False, bookings__start__lt=end, bookings__end__gt=start
    )
    for other in map(load_event, overlapping.exclude(pk=event.pk).distinct()):
        for key, booking in other.published.items():
            if (fixture := other.by_key[key]).drawn.is_open:
                yield booking.court_id, fixture.people, period_of(booking.start, booking.end)
    parts = EventTournament.objects.filter(event__league=event.league)
    timetabled = parts.filter(Q(event=event) | Q(event__times_published__gt=0))
    by_hand = set_between(event.league, start, end, but_not_of=timetabled.values("tournament"))
    players = players_by_fixture(by_hand)
    for row in by_hand:
        time = period_of(row.starts_at or start, row.ends_at or end)
        yield row.court_id, [player.pk for player in players[row]], time
