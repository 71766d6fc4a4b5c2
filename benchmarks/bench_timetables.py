"""Timetables of events with known answers: how short, how soon, and what a result then costs."""

import json
import resource
import statistics
import time
from collections.abc import Iterator
from datetime import timedelta
from itertools import count
from typing import Any

from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

import benchmarks.site  # noqa: F401
from benchmarks.harness import REAL_DATA, Figure, best_time
from events.models import Event
from events.planner.problem import end_of
from events.planner.waits import waits_of
from events.services.clashes import review
from events.services.loading import LoadedEvent, load_event, parts_of
from events.services.organising import create_event
from events.services.planning import Approach, plan_and_publish, propose, save_proposal
from events.services.publishing import publish
from events.services.tournaments import start_tournaments
from jobs.attempts import no_progress
from leagues.services.leagues import create_league
from tournaments.formats.registry import parse_format
from tournaments.lineups import Lineup
from tournaments.models import Tournament
from tournaments.services.organising import create_tournament, reset_tournament, start_tournament

CASES = REAL_DATA.parent / "cases" / "timetables"
RESULTS = 12

_leagues = count()


def figures() -> Iterator[Figure]:
    yield from _first_plans()
    yield from _results()
    for name in ("youth-day", "club-championship", "open-weekend"):
        yield _length_of_day(name)


def case_named(name: str) -> dict[str, Any]:
    return json.loads((CASES / f"{name}.json").read_text())


def event_of(case: dict[str, Any], times: int = 1, *, in_minutes: int = 24 * 60) -> Event:
    """Store a case as an event. With `times`, it has that many times the courts and the people."""
    league = create_league(f"event-{next(_leagues)}", "Club")
    tournaments = [
        (_tournament(league.disciplines.get(), each, copy), each["minutes"])
        for copy in range(times)
        for each in case["tournaments"]
    ]
    start = timezone.now().replace(second=0, microsecond=0) + timedelta(minutes=in_minutes)
    start -= timedelta(minutes=start.minute % 5)
    return create_event(
        league,
        "Open",
        [(start, start + timedelta(hours=16))],
        courts=[f"Court {number}" for number in range(case["courts"] * times)],
        tournaments=tournaments,
        rest_minutes=case["rest_minutes"],
    )


def _tournament(discipline: Any, case: dict[str, Any], copy: int) -> Tournament:
    sides = [[f"{name}/{copy}" for name in each.split(" + ")] for each in case["entrants"]]
    return create_tournament(
        discipline,
        case["name"],
        [parse_format("round_robin", {"groups": case["groups"]})],
        entrants=[Lineup(tuple(side)) for side in sides],
        team_size=len(sides[0]),
        seeding="manual",
    )


def _first_plans() -> Iterator[Figure]:
    def first_plan(event: Event) -> float:
        return best_time(lambda: save_proposal(propose(event, Approach.AFRESH)), 1)

    def drawing(event: Event) -> float:
        tournaments = [part.tournament for part in parts_of(event)]
        for tournament in tournaments:
            reset_tournament(tournament, confirmed=True)
        return best_time(lambda: list(map(start_tournament, tournaments)), 1)

    event = event_of(case_named("open-weekend"))
    times = [(drawing(event), first_plan(event)) for _ in range(5)]
    draw, plan = map(statistics.median, zip(*times, strict=True))
    measured = f"{plan / draw:.2f}× ({plan * 1000:.0f} against {draw * 1000:.0f} ms)"
    work = "The first plan of `open-weekend`, loaded and saved, against starting its tournaments"
    yield Figure(work, measured, "under 1×", plan < draw)

    large = event_of(case_named("open-weekend"), 10)
    start_tournaments(large)
    ratio = statistics.median(first_plan(large) for _ in range(3)) / plan
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    measured = f"{ratio:.1f}× as long; the process peaks at {megabytes:.0f} MB"
    is_met = ratio <= 20 and megabytes < 1024
    yield Figure("Ten times that event", measured, "at most 20×, and 1 GB", is_met)


def _results() -> Iterator[Figure]:
    """Time a typed result with the redrawn desk. The event's and its tournament's take turns."""
    client = Client(headers={"Host": "localhost"})
    client.force_login(
        User.objects.create_superuser("desk"), "django.contrib.auth.backends.ModelBackend"
    )
    for name in ("youth-day", "open-weekend"):
        event = event_of(case_named(name), in_minutes=-1)
        start_tournaments(event)
        save_proposal(propose(event, Approach.AFRESH, event.sessions.get().start))
        publish(event, confirmed=True)
        tournament = parts_of(event)[0].tournament
        desks = [f"/events/{event.pk}/desk/", f"/tournaments/{tournament.pk}/desk/"]
        times: list[list[float]] = [[], []]
        for turn, fixture in enumerate(tournament.fixtures.all()[: 2 * RESULTS]):
            typed = {"fixture": fixture.pk, "seen": fixture.revision, "result": "2-1"}
            start = time.perf_counter()
            assert "Saved" in client.post(desks[turn % 2], typed, follow=True).text
            times[turn % 2].append(time.perf_counter() - start)
        own, usual = map(statistics.median, times)
        work = f"A typed result at the desk of `{name}`, against one tournament's desk"
        yield Figure(work, f"{own / usual:.2f}× ({own * 1000:.0f} against {usual * 1000:.0f} ms)")


def _length_of_day(name: str) -> Figure:
    case = case_named(name)
    event = event_of(case)
    seconds = best_time(lambda: plan_and_publish(event, Approach.AFRESH, None, no_progress), 1)
    loaded = load_event(event)
    checked = review(loaded, loaded.published)
    assert checked.clashes == checked.unplaced == []
    minutes = end_of(checked.plan) - min(each.start for each in checked.plan.values())
    longest_wait = max(waits_of(checked.agenda.problem, checked.plan))
    measured = (
        f"{minutes} min in {seconds:.0f} s, against {_round_by_round(loaded)} round by round; "
        f"the longest wait is {longest_wait} min"
    )
    best = case["best_known_minutes"]
    is_met = minutes <= 1.03 * best and seconds <= 60
    return Figure(f"The day of `{name}`", measured, f"within 3% of {best}, in a minute", is_met)


def _round_by_round(loaded: LoadedEvent) -> int:
    """Play every tournament's first round, then its second, each match on the first free court."""
    courts, rested = [0] * len(loaded.courts), dict.fromkeys(loaded.players, 0)
    for fixture in sorted(loaded.fixtures, key=lambda each: each.drawn.slot.round):
        end = max(min(courts), *(rested[person] for person in fixture.people)) + fixture.minutes
        courts[courts.index(min(courts))] = end
        rested |= dict.fromkeys(fixture.people, end + loaded.event.rest_minutes)
    return max(courts)
