"""Stored tournaments: how each format grows with its field, and what one result costs."""

import statistics
import time
from collections.abc import Callable, Iterator
from itertools import count

import benchmarks.site  # noqa: F401
from benchmarks.harness import Figure, best_time
from leagues.services.leagues import create_league
from tournaments.formats.base import Format
from tournaments.formats.registry import parse_format
from tournaments.formats.result_cards import Entry
from tournaments.models import Fixture, Tournament
from tournaments.services.fixtures import record_result
from tournaments.services.loading import load
from tournaments.services.organising import create_tournament, start_tournament

SMALL, LARGE = 100, 4096
RESULTS = 8

# Round robins are in groups of four, since one group holds no more than 128.
FORMATS: dict[str, Callable[[int], Format]] = {
    "Single elimination": lambda size: parse_format("single_elimination"),
    "Double elimination": lambda size: parse_format("double_elimination"),
    "Round robin in groups": lambda size: parse_format("round_robin", {"groups": size // 4}),
    "Swiss": lambda size: parse_format("swiss"),
    "FIDE Dutch Swiss": lambda size: parse_format("dutch"),
    "Heats": lambda size: parse_format("heats"),
}

_leagues = count()


def figures() -> Iterator[Figure]:
    _record(_started("Single elimination", 4).fixtures.filter(state="ready")[0])
    for name in FORMATS:
        (start, read), (large_start, large_read) = (_costs(name, size) for size in (SMALL, LARGE))
        yield Figure(
            f"{name}, {LARGE:,} against {SMALL} ({LARGE / SMALL:.0f}× the field)",
            f"{large_start / start:.0f}× to draw and store, {large_read / read:.0f}× to derive",
        )
    for name in ("Single elimination", "Double elimination"):
        ratio = _recording_ratio(name)
        work = f"A result in a {name.lower()} of {LARGE:,}"
        yield Figure(work, f"{ratio:.2f}× one in 16", "at most 2×", ratio <= 2)


def _planned(name: str, size: int) -> Tournament:
    league = create_league(f"league-{next(_leagues)}", name)
    entrants = [f"Player {number}" for number in range(size)]
    stages = [FORMATS[name](size)]
    return create_tournament(league.disciplines.get(), name, stages, entrants=entrants)


def _started(name: str, size: int) -> Tournament:
    tournament = _planned(name, size)
    start_tournament(tournament)
    return tournament


def _costs(name: str, size: int) -> tuple[float, float]:
    """Seconds to start a tournament, and to load it and derive everyone's place."""
    tournament = _planned(name, size)
    start = best_time(lambda: start_tournament(tournament), 1)
    return start, best_time(lambda: load(tournament).state.places, 2)


def _recording_ratio(name: str) -> float:
    """Of median times, with ratings. The two take turns, so that noise reaches both alike."""
    small, large = (
        _started(name, size).fixtures.filter(state="ready")[:RESULTS] for size in (16, LARGE)
    )
    times = [(_record(one), _record(other)) for one, other in zip(small, large, strict=True)]
    in_small, in_large = map(statistics.median, zip(*times, strict=True))
    return in_large / in_small


def _record(fixture: Fixture) -> float:
    start = time.perf_counter()
    record_result(fixture, Entry(scores=[2, 1]))
    return time.perf_counter() - start
