"""What this app needs from higher ones, which add themselves here in `ready()`."""

import random
from collections.abc import Callable, Sequence

from tournaments.models import Discipline, League
from tournaments.results import Result

ResultCheck = Callable[[Result], None]

# Each gives a check that refuses a settled result which the discipline's settings rule out.
# It loads those settings once, so that an import can check many results.
result_checks: list[Callable[[Discipline], ResultCheck]] = []

# The strength of each team of player ids, higher being better. The last one added is used.
strength_sources: list[Callable[[Discipline, Sequence[Sequence[int]]], list[float]]] = []

# Each adds its share to the demo, given the demo's leagues by slug, once their matches are in.
demo_builders: list[Callable[[dict[str, League], random.Random], None]] = []


def strengths(discipline: Discipline, teams: Sequence[Sequence[int]]) -> list[float]:
    return strength_sources[-1](discipline, teams) if strength_sources else [0.0] * len(teams)
