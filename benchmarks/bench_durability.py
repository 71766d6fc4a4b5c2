"""What it costs to have each result on the disk before it is acknowledged, on SQLite.

The scratch site is in the temporary directory. Point TMPDIR at the disk that you want to measure.
"""

import statistics
import time
from collections.abc import Callable, Iterator

from django.contrib.auth import get_user_model
from django.db import connection
from django.test import Client

import benchmarks.site  # noqa: F401
from accounts.models import Token
from benchmarks.harness import Figure
from leagues.rules.results import Result, Side
from leagues.services.leagues import create_league
from leagues.services.matches import record_match

# Each turn records a result for each player. Only its first can sync what the turn before left.
TURNS = 10
PLAYERS = 20


def figures() -> Iterator[Figure]:
    if connection.vendor != "sqlite":
        return
    founder = get_user_model().objects.create_user("durability")
    discipline = create_league("durability", "Durability", founder).disciplines.get()
    client = Client(headers={"Authorization": f"Bearer {Token.issue(founder, 'Benchmark')}"})

    def by_the_service(winner: str, loser: str) -> None:
        record_match(discipline, Result((Side.of(winner, place=1), Side.of(loser, place=2))))

    def by_the_api(winner: str, loser: str) -> None:
        sides = [{"players": [winner], "place": 1}, {"players": [loser], "place": 2}]
        path = "/api/v1/leagues/durability/matches"
        assert client.post(path, {"sides": sides}, "application/json").status_code == 201

    for way, record in [("the service alone", by_the_service), ("the API", by_the_api)]:
        durable, loose = _median_times(record)
        yield Figure(
            f"Recording a result by {way}, with a durable commit against synchronous=NORMAL",
            f"{durable / loose:.2f}×: {1000 * durable:.1f} ms against {1000 * loose:.1f} ms",
        )


def _median_times(record: Callable[[str, str], None]) -> tuple[float, float]:
    """With the site's own setting, and with NORMAL. They take turns, so both meet the same load."""
    with connection.cursor() as cursor:
        [own] = cursor.execute("PRAGMA synchronous").fetchone()
        durable: list[float] = []
        loose: list[float] = []
        for setting, times in [("NORMAL", loose), (own, durable)] * TURNS:
            cursor.execute(f"PRAGMA synchronous={setting}")
            for number in range(PLAYERS):
                start = time.perf_counter()
                record(f"Player {number % PLAYERS}", f"Player {(number + 7) % PLAYERS}")
                times.append(time.perf_counter() - start)
    return statistics.median(durable), statistics.median(loose)
