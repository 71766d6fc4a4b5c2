"""What the benchmarks share: timing, the peer's yardsticks, and the report.

Every figure is a ratio to a peer measured in the same run, so that it carries across machines.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import trueskill

REAL_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@dataclass(frozen=True)
class Figure:
    work: str
    measured: str
    target: str = ""
    met: bool | None = None


def best_time(work: Callable[[], object], repeats: int = 3) -> float:
    """Seconds that the quickest of a few runs takes."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


@cache
def peer_update_time() -> float:
    """Seconds for one 1v1 update in the `trueskill` package."""
    updates = 1000

    def rate() -> None:
        for _ in range(updates):
            trueskill.rate_1vs1(trueskill.Rating(27, 4), trueskill.Rating(24, 5))

    return best_time(rate) / updates
