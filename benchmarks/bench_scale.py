"""Corrections, new results and pages: on football.csv, and at a million matches."""

import benchmarks.site  # noqa: F401

# isort: split
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import StringIO
from statistics import median

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db.models import Count
from django.http import HttpResponse
from django.test import Client
from django.urls import reverse

from accounts.models import Token
from benchmarks.bench_imports import FOOTBALL, MANAGE
from benchmarks.harness import Figure, best_time
from benchmarks.made_up import made_up_league
from benchmarks.peer_ratings import peer_replay
from jobs.models import Job
from leagues.models import Discipline, League, Match
from ratings.snapshots.services.history import load_matches, rated_matches
from ratings.snapshots.services.verification import differences
from ratings.snapshots.tasks import replay_later

PEER_SAMPLE = 50_000
ROUNDS = 25
POLL_SECONDS = 0.02


def figures() -> Iterator[Figure]:
    owner = User.objects.create_superuser("owner")
    api = Client(headers={"Authorization": f"Bearer {Token.issue(owner, 'Benchmark')}"})
    with _worker() as peak_megabytes:
        if FOOTBALL.exists():
            call_command("import_results", "world", str(FOOTBALL), stdout=StringIO())
            League.objects.update(is_public=True)
            world = Discipline.objects.get(league__slug="world")
            yield _correction("football.csv", api, world, target=0.03)
        small = made_up_league("small", matches=1000, players=50)
        large = made_up_league("large", matches=1_000_000, players=50_000)
        yield _correction("a million matches", api, large, target=0.02)
        megabytes = peak_megabytes()
    yield Figure("The worker's peak memory", f"{megabytes:.0f} MB", "500 MB", megabytes <= 500)
    yield from _everyday_work(api, small, large)
    if wrong := [line for each in Discipline.objects.all() for line in differences(each)]:
        raise RuntimeError(wrong[0])


@contextmanager
def _worker() -> Iterator[Callable[[], float]]:
    """A real worker, and a function that stops it and gives its peak memory."""
    with subprocess.Popen([*MANAGE, "worker", "--queue", "quick"]) as process:

        def peak_megabytes() -> float:
            process.terminate()
            peak = os.wait4(process.pid, 0)[2].ru_maxrss
            return peak * (1 if sys.platform == "darwin" else 1024) / 1e6

        try:
            yield peak_megabytes
        finally:
            process.terminate()


def _correction(name: str, api: Client, discipline: Discipline, target: float) -> Figure:
    matches = rated_matches(discipline).oldest_first()
    replay_later(discipline.pk)  # Once this job is done, the worker is up and has nothing else.
    while Job.objects.unfinished().exists():
        time.sleep(POLL_SECONDS)
    _open(api, discipline.league.get_absolute_url())
    seconds = median(best_time(partial(_correct, api, matches[0]), 1) for _ in range(3))
    page = best_time(partial(_open, api, discipline.league.get_absolute_url()), 1)
    sample = load_matches(discipline, matches.filter(pk__lt=matches[0].pk + PEER_SAMPLE))
    history = sample.timeline.history
    peer = best_time(partial(peer_replay, history), 1) * matches.count() / history.matches
    return Figure(
        f"Correct the first of {name}, until the leaderboard is right (median of 3)",
        f"{seconds:.2f} s, {seconds / peer:.3f} of the peer's bare replay ({peer:.0f} s); "
        f"the first page after it, which draws the curves, {page:.2f} s",
        f"{target} or less",
        seconds <= target * peer,
    )


def _correct(api: Client, match: Match) -> None:
    loser, winner = (str(side) for side in match.ranked_sides)
    _send(api.put, f"/matches/{match.pk}", winner, loser)
    while api.get(f"/api/v1/leagues/{match.league.slug}/leaderboard?limit=10").json()["stale"]:
        time.sleep(POLL_SECONDS)


def _everyday_work(api: Client, small: Discipline, large: Discipline) -> Iterator[Figure]:
    """The two leagues take turns. Each page follows a new result, so none finds its work done."""
    times: dict[str, dict[Discipline, list[float]]] = defaultdict(lambda: defaultdict(list))
    pages = {discipline: _pages(discipline) for discipline in (small, large)}
    for turn in range(ROUNDS):
        for discipline in pages:
            path = f"/leagues/{discipline.league.slug}/matches"
            record = partial(_send, api.post, path, f"Player {turn}", f"Player {turn + 1}")
            for work, page in pages[discipline].items():
                times["Record a newest result"][discipline].append(best_time(record, 1))
                times[work][discipline].append(best_time(partial(_open, api, page), 1))
    for work, taken in times.items():
        few, many = median(taken[small]), median(taken[large])
        yield Figure(
            f"{work}, at a million matches",
            f"{many * 1000:.0f} ms, {many / few:.2f} times that at 1,000 ({few * 1000:.0f} ms)",
            "at most twice",
            many <= 2 * few,
        )


def _pages(discipline: Discipline) -> dict[str, str]:
    league = discipline.league
    by_matches = league.players.alias(played=Count("participations")).order_by("played", "pk")
    typical, busiest = by_matches[by_matches.count() // 2], by_matches.last()
    return {
        "Leaderboard page": league.get_absolute_url(),
        "A typical player's page": typical.get_absolute_url(),
        "The busiest player's page": busiest.get_absolute_url(),
        "Suggestions page": reverse("suggestions", args=[league.slug]),
    }


def _send(method: Callable, path: str, winner: str, loser: str) -> None:
    sides = [{"players": [winner], "score": 11}, {"players": [loser], "score": 7}]
    _check(method(f"/api/v1{path}", {"sides": sides}, content_type="application/json"))


def _open(client: Client, page: str) -> None:
    _check(client.get(page))


def _check(response: HttpResponse) -> None:
    if response.status_code >= 300:
        raise RuntimeError(f"The site answered {response.status_code}: {response.text[:200]}")
