"""A hall of phones polling one bracket on a real site, while a scorer enters its results."""

import os
import re
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from statistics import median

from django.contrib.auth import get_user_model
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

import benchmarks.site  # noqa: F401
from accounts.models import Token
from benchmarks.harness import Figure
from jobs.models import Job
from leagues.live import SEEN_HEADER
from leagues.services.leagues import create_league
from tests.support.cup import Cup
from tests.support.processes import MANAGE, free_port, kill, wait_for
from tests.support.sites import RunningSite
from tournaments.models import Tournament

SPECTATORS = 500
ENTRANTS = 64
POLLS_EACH = 10
SECONDS_BETWEEN_POLLS = 3
RESULTS = 4
SECONDS_BETWEEN_RESULTS = 5
VERSION = re.compile(rb'data-live="([^"]+)"')


@dataclass
class Spectator:
    seen: str
    errors: int = 0
    refreshes: int = 0
    waits: list[float] = field(default_factory=list)

    def watch(self, port: int, path: str, delay: float) -> None:
        time.sleep(delay)
        with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as line:
            for _ in range(POLLS_EACH):
                start = time.perf_counter()
                try:
                    self._poll(line, path)
                except (OSError, HTTPException):
                    self.errors += 1
                    line.close()
                self.waits.append(time.perf_counter() - start)
                time.sleep(max(0, SECONDS_BETWEEN_POLLS - self.waits[-1]))

    def _poll(self, line: HTTPConnection, path: str) -> None:
        line.request("GET", path, headers={SEEN_HEADER: self.seen, "HX-Request": "true"})
        response = line.getresponse()
        if drawn := VERSION.search(response.read()):
            self.seen = drawn[1].decode()
            self.refreshes += 1
        elif response.status != 204:
            self.errors += 1


def figures() -> Iterator[Figure]:
    discipline = create_league("hall", "The Hall").disciplines.get()
    cup = Cup.planned(discipline, ENTRANTS, "double_elimination").start().tournament
    token = Token.issue(get_user_model().objects.create_superuser("scorer"), "Benchmark")
    unchanged = {SEEN_HEADER: _version(cup)}
    with CaptureQueriesContext(connection) as queries:
        Client().get(cup.get_absolute_url(), headers=unchanged)
    yield Figure("Queries of an unchanged poll", str(len(queries)), "at most 1", len(queries) <= 1)

    with _serving() as site:
        site.request("GET", cup.get_absolute_url())
        alone = median(_enter_result(site, token, cup) for _ in range(3))
        _wait_for_odds(site, cup)
        crowd, _ = _watch(site, token, cup, results=0)
        yield _report(f"{SPECTATORS} spectators of a bracket of {ENTRANTS}", crowd, cup)
        crowd, entries = _watch(site, token, cup, results=RESULTS)
        yield _report(f"The same, with a result every {SECONDS_BETWEEN_RESULTS} s", crowd, cup)
        yield Figure(
            "Enter a result meanwhile",
            f"median {median(entries) * 1000:.0f} ms, against {alone * 1000:.0f} ms unwatched",
        )


@contextmanager
def _serving() -> Iterator[RunningSite]:
    port, log = free_port(), Path(os.environ["TILTYARD_DATA"], "serve.log")
    with log.open("w") as output:
        command = [*MANAGE, "serve", "--port", str(port)]
        site = RunningSite(subprocess.Popen(command, stdout=output, stderr=output), port, log, {})
    try:
        wait_for(site.is_up, seconds=300)
        yield site
    finally:
        kill(site.process)


def _wait_for_odds(site: RunningSite, cup: Tournament) -> None:
    """The page asks a worker for them, and changes when they come."""
    site.request("GET", cup.get_absolute_url())
    wait_for(lambda: not Job.objects.unfinished().exists(), seconds=300)


def _version(cup: Tournament) -> str:
    cup.league.refresh_from_db()
    return cup.league.version


def _watch(
    site: RunningSite, token: str, cup: Tournament, results: int
) -> tuple[list[Spectator], list[float]]:
    """The spectators when they have finished, and the seconds that each result took to enter."""
    version, path = _version(cup), cup.get_absolute_url()
    crowd, entries = [Spectator(version) for _ in range(SPECTATORS)], []
    with ThreadPoolExecutor(SPECTATORS) as phones:
        watching = [
            phones.submit(each.watch, site.port, path, SECONDS_BETWEEN_POLLS * place / SPECTATORS)
            for place, each in enumerate(crowd)
        ]
        for _ in range(results):
            time.sleep(SECONDS_BETWEEN_RESULTS - sum(entries[-1:]) % SECONDS_BETWEEN_RESULTS)
            entries.append(_enter_result(site, token, cup))
    for phone in watching:
        phone.result()
    return crowd, entries


def _enter_result(site: RunningSite, token: str, cup: Tournament) -> float:
    fixture = cup.fixtures.filter(state="ready").earliest("number")
    start = time.perf_counter()
    answer = site.api(token, "PUT", f"/fixtures/{fixture.pk}/result", {"scores": [2, 1]})
    if answer.status != 200:
        raise RuntimeError(answer.text)
    return time.perf_counter() - start


def _report(work: str, crowd: list[Spectator], cup: Tournament) -> Figure:
    waits = sorted(wait * 1000 for each in crowd for wait in each.waits)
    errors = sum(each.errors for each in crowd)
    refreshes = sum(each.refreshes for each in crowd)
    current = [each.seen for each in crowd].count(_version(cup))
    return Figure(
        work,
        f"{errors} errors in {len(waits):,} polls: median {median(waits):.0f} ms, 99% within "
        f"{waits[len(waits) * 99 // 100]:.0f} ms; {refreshes:,} brought a new page, and "
        f"{current} ended on the latest result",
        "no errors",
        not errors,
    )
