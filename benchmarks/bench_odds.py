"""Forecasts beside the real format code in Python, and beside the `trueskill` package."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.harness import Figure, best_time, peer_update_time
from ratings.systems import Curve, Strengths
from simulator.odds.rules.forecast import FINE_RUNS, forecast
from simulator.odds.rules.match_model import RatedField
from simulator.odds.rules.warm_up import warm_up
from tournaments.formats.base import Format
from tournaments.formats.elimination import DoubleElimination, SingleElimination
from tournaments.formats.layout import lay_out
from tournaments.formats.play import play_out
from tournaments.formats.result_cards import ResultCard
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.slots import Slot
from tournaments.formats.swiss import Swiss

RUNS = 20_000
PYTHON_RUNS = 30


def figures() -> Iterator[Figure]:
    warm_up()
    for kind, size in [(DoubleElimination, 64), (RoundRobin, 20)]:
        ratio = speed_up(kind, size)
        yield Figure(f"Odds: {kind.label} of {size}", f"{ratio:.0f}× Python", "100×", ratio >= 100)
    yield Figure("Odds: Swiss of 32", f"{speed_up(Swiss, 32):.0f}× Python")
    field = field_of(1024)
    facts = lay_out([SingleElimination()], field.entrants)
    updates = best_time(lambda: forecast(facts, field), 5) / peer_update_time()
    work = "Exact odds: single elimination of 1,024"
    yield Figure(work, f"{updates:.0f} `trueskill` updates", "under 500", updates < 500)
    yield _large_swiss()


def _large_swiss() -> Figure:
    """The peer is a sample of the size that a smaller field gets, scaled up from a fifth of it."""
    field = field_of(4096)
    facts = lay_out([Swiss()], field.entrants)
    odds, ours = forecast(facts, field), best_time(lambda: forecast(facts, field), 2)
    fifth = best_time(lambda: forecast(facts, field, runs=odds.runs + FINE_RUNS // 5), 1) - ours
    whole = ours + fifth * (FINE_RUNS - odds.runs) / (FINE_RUNS // 5)
    return Figure(
        "Odds: Swiss of 4,096",
        f"{ours:.1f} s for {odds.runs} runs, good to ±{odds.margin():.1%}; "
        f"{ours / whole:.2f} of {FINE_RUNS:,} runs ({whole:.0f} s)",
    )


def field_of(size: int) -> RatedField:
    """Skills are in doubt, so that each simulated tournament has to draw its own."""
    table = [(mean, 4.0, 17.0, 0.27) for mean in np.linspace(35, 15, size)]
    return RatedField(range(1, size + 1), Strengths(np.array(table), Curve(True, 0.0)))


def speed_up(kind: type[Format], size: int) -> float:
    """The Python side only plays and ranks: its chances are worked out beforehand."""
    field, rng = field_of(size), random.Random(1)
    facts = lay_out([kind()], field.entrants)
    wins = field.strengths.pairwise()[0].tolist()

    def decide(stage: int, slot: Slot, sides: Sequence[int]) -> ResultCard:
        first_wins = rng.random() < wins[sides[0] - 1][sides[1] - 1]
        return ResultCard(tuple(sides), (1, 2) if first_wins else (2, 1))

    python = best_time(lambda: [play_out(facts, decide).places for _ in range(PYTHON_RUNS)])
    compiled = best_time(lambda: forecast(facts, field, runs=RUNS))
    return (python / PYTHON_RUNS) / (compiled / RUNS)
