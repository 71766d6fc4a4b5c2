"""How pages grow: a tournament's with its field, and the seasons' with their matches.

Each is timed just after a result, when nothing that it needs has been worked out yet.
"""

import benchmarks.site  # noqa: F401

# isort: split
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from benchmarks.harness import Figure, best_time
from benchmarks.made_up import made_up_league
from jobs.queue import defer_dispatch
from jobs.runner import run_jobs_inline
from leagues.models import Discipline
from leagues.rules.results import Result, Side
from leagues.services.leagues import create_league
from leagues.services.matches import record_match
from tests.support.cup import Cup
from tournaments.formats.result_cards import Entry
from tournaments.models import Tournament
from tournaments.services.fixtures import record_result

SMALL, LARGE = 64, 4096
PAGES = {"Draw": "tournament", "Desk": "desk", "Hall": "hall_screen"}
ROUNDS = 5


def figures() -> Iterator[Figure]:
    browser = Client()
    browser.force_login(User.objects.create_superuser("reader"))
    for name in ("single_elimination", "double_elimination", "swiss"):
        cups = [_started(name, size) for size in (SMALL, LARGE)]
        for page, route in PAGES.items():
            paths = {reverse(route, args=[cup.pk]): partial(_enter_result, cup) for cup in cups}
            work = f"{page} page, {name.replace('_', ' ')} of {LARGE:,} against {SMALL}"
            yield _compare(work, browser, paths, target=4)
    with run_jobs_inline():
        leagues = [made_up_league(f"of-{n}", n, players=200, seasons=5) for n in (5000, 50_000)]
    paths = {reverse("seasons", args=[d.league.slug]): partial(_record, d) for d in leagues}
    yield _compare("Seasons page, 50,000 matches against 5,000", browser, paths, target=2)


def _started(name: str, size: int) -> Tournament:
    """With its odds, which pages show until a worker has newer ones."""
    discipline = create_league(f"{name[:6]}-{size}", "Pages").disciplines.get()
    with run_jobs_inline():
        return Cup.planned(discipline, size, name).start().tournament


def _enter_result(cup: Tournament) -> None:
    record_result(cup.fixtures.filter(state="ready").earliest("number"), Entry(scores=[2, 1]))


def _record(discipline: Discipline) -> None:
    record_match(discipline, Result((Side.of("Player 1", place=1), Side.of("Player 2", place=2))))


def _compare(
    work: str, browser: Client, paths: dict[str, Callable[[], None]], target: int
) -> Figure:
    first, again = defaultdict(list), defaultdict(list)
    with defer_dispatch():
        for _ in range(ROUNDS):
            for path, change in paths.items():
                change()
                for times in (first, again):
                    times[path].append(best_time(partial(_open, browser, path), 1))
    (small, large), (next_small, next_large) = (map(median, t.values()) for t in (first, again))
    return Figure(
        work,
        f"{large * 1000:.0f} ms, {large / small:.1f} times; for the next reader "
        f"{next_large * 1000:.0f} ms, {next_large / next_small:.1f} times",
        f"at most {target} times",
        large <= target * small,
    )


def _open(browser: Client, path: str) -> None:
    if (status := browser.get(path).status_code) != 200:
        raise RuntimeError(f"{path} answered {status}.")
