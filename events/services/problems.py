"""Putting an event to the planner, and reading its bookings as a plan."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache
from itertools import count

from events.models import Booking
from events.planner.clock import (
    minute_of,
    period_of,
    rounded_up,
    within_opening_hours,
)
from events.planner.problem import Feed, Game, Period, Placement, Plan, Problem, merged, without
from events.services.loading import Bookings, EventFixture, LoadedEvent
from tournaments.formats.progress import FixtureState
from tournaments.services.desk import GRACE, fixture_by_player, set_between

# So long after its last session, an event is no longer taken to be running late.
OVER_AFTER = timedelta(hours=12)

Periods = defaultdict[int, list[Period]]


@dataclass(frozen=True)
class Agenda:
    """The fixtures that need a time. Each is the game of the same index in `problem`."""

    loaded: LoadedEvent
    fixtures: list[EventFixture]
    problem: Problem
    # Nothing can start before this minute, which has passed.
    first_start: int

    def plan_of(self, bookings: Bookings) -> Plan:
        """Read bookings as a plan, with the lengths that the matches have now."""
        return {
            index: Placement(booking.court_id, start, start + fixture.minutes)
            for index, fixture in enumerate(self.fixtures)
            if (booking := bookings.get(fixture.key))
            for start in [minute_of(booking.start)]
        }

    def with_pins(self, bookings: Bookings) -> "Agenda":
        """Hold the pinned games where they are, on any court. One that is overdue is let go."""
        games = list(self.problem.games)
        pinned = self.plan_of({key: each for key, each in bookings.items() if each.is_pinned})
        pins = {index: pin for index, pin in pinned.items() if pin.start >= self.first_start}
        for index, pin in pins.items():
            games[index] = games[index]._replace(courts=games[index].courts | {pin.court})
        return replace(self, problem=replace(self.problem, games=games, pins=pins))


def agenda_of(loaded: LoadedEvent, now: datetime | None = None) -> Agenda:
    """Without `now`, the matches that have begun hold no court and no player."""
    now = now if now and not is_over(loaded, now) else None
    begun = dict(_begun(loaded, now)) if now else {}
    taken, absences = _booked_elsewhere(loaded)
    for absence in loaded.event.absences.all():
        absences[absence.player_id].append(period_of(absence.start, absence.end))
    rested_at, rest = {}, loaded.event.rest_minutes
    for at, (court, start, end) in begun.items():
        rested_at[at] = end + rest
        taken[court].append(Period(start, end))
        for person in loaded.fixtures[at].people:
            absences[person].append(Period(start, end + rest))
    left = [at for at, each in enumerate(loaded.fixtures) if each.is_to_come and at not in begun]
    first_start = rounded_up(now) if now else 0
    games = _games(loaded, left, rested_at, first_start)
    away = {person: merged(periods) for person, periods in absences.items()}
    problem = Problem(list(games), _hours(loaded, taken), rest, away)
    return Agenda(loaded, [loaded.fixtures[at] for at in left], problem, first_start)


def is_over(loaded: LoadedEvent, now: datetime) -> bool:
    return all(session.end + OVER_AFTER < now for session in loaded.sessions)


def session_periods(loaded: LoadedEvent) -> list[Period]:
    return merged(period_of(session.start, session.end) for session in loaded.sessions)


def _games(
    loaded: LoadedEvent, left: list[int], rested_at: Mapping[int, int], first_start: int
) -> Iterator[Game]:
    index_of = {at: index for index, at in enumerate(left)}
    stand_ins: dict[tuple[int, ...], int] = defaultdict(count(-1, -1).__next__)
    courts, starts = {}, {}
    for part in loaded.parts:
        own, start = part.tournament.pk, part.tournament.starts_at
        courts[own] = frozenset(each.court_id for each in loaded.courts if each.is_for(own))
        is_during = start and any(start < session.end for session in loaded.sessions)
        starts[own] = max(first_start, minute_of(start) if start and is_during else 0)

    @cache
    def remainder(feed: Feed) -> tuple[Feed, int]:
        to_come = frozenset(index_of[at] for at in feed if at in index_of)
        return to_come, max(rested_at.get(at, 0) for at in feed)

    for at in left:
        fixture = loaded.fixtures[at]
        own, feeds = fixture.key.tournament, list(map(remainder, fixture.after))
        unknown = [stand_ins[own, fixture.key.stage, seed] for seed in fixture.drawn.open_seeds]
        yield Game(
            fixture.minutes,
            (*fixture.people, *unknown),
            courts[own],
            tuple(to_come for to_come, _ in feeds if to_come),
            max([starts[own], *(rested for _, rested in feeds)]),
        )


def _hours(loaded: LoadedEvent, taken: Periods) -> dict[int, list[Period]]:
    sessions, zone = session_periods(loaded), loaded.event.league.tzinfo
    hours = {}
    for court in (each.court for each in loaded.courts):
        own = within_opening_hours(sessions, court.opens_at, court.closes_at, zone)
        hours[court.pk] = [] if court.is_closed else without(own, taken[court.pk])
    return hours


def _booked_elsewhere(loaded: LoadedEvent) -> tuple[Periods, Periods]:
    """Find when the league's other events and tournaments need each court, and each player."""
    courts: Periods = defaultdict(list)
    people: Periods = defaultdict(list)
    event, own = loaded.event, {part.tournament.pk for part in loaded.parts}
    start, end = loaded.sessions[0].start, max(session.end for session in loaded.sessions)
    others = Booking.objects.filter(event__league=event.league, is_draft=False).exclude(event=event)
    for court, *times in others.filter(start__lt=end, end__gt=start).values_list(
        "court", "start", "end"
    ):
        courts[court].append(period_of(*times))
    for fixture in set_between(event.league, start, end, but_not_of=own):
        first = minute_of(fixture.starts_at or start)
        last = first + fixture.tournament.match_minutes
        courts[fixture.court_id or 0].append(Period(first, last))
        for player in fixture_by_player([fixture]):
            people[player.pk].append(Period(first - event.rest_minutes, last + event.rest_minutes))
    return courts, people


def _begun(loaded: LoadedEvent, now: datetime) -> Iterator[tuple[int, Placement]]:
    """Yield where and when each fixture was played, or is being played, by its index."""
    rows = [(at, each, each.row) for at, each in enumerate(loaded.fixtures) if each.row]
    busy_courts: set[int | None] = set()
    busy_people: set[int] = set()
    for at, fixture, row in rows:
        if row.called_at:
            due_to_end = row.called_at + timedelta(minutes=fixture.minutes)
            end = rounded_up(max(due_to_end, now))
            yield at, Placement(row.court_id or 0, minute_of(row.called_at), end)
            busy_courts.add(row.court_id)
            busy_people.update(fixture.people)
        elif fixture.was_played and (ended := row.played_until or row.entered_at):
            # A result that was corrected later says nothing of when its match ended.
            booking = loaded.published.get(fixture.key)
            ended = min(ended, booking.end) if booking and not row.played_until else ended
            yield at, Placement(0, minute_of(ended) - 1, rounded_up(ended))
    # A match that is just due keeps its booking, and so does any where nobody calls matches.
    has_calls = any(row.called_at or row.played_from for _, _, row in rows)
    for at, fixture, row in rows:
        booking = loaded.published.get(fixture.key)
        if booking and row.state == FixtureState.READY and not row.called_at:
            is_due = booking.start <= now < (booking.start + GRACE if has_calls else booking.end)
            is_free = booking.court_id not in busy_courts and busy_people.isdisjoint(fixture.people)
            if is_due and is_free and not booking.court.is_closed:
                start = minute_of(booking.start)
                yield at, Placement(booking.court_id, start, start + fixture.minutes)
