"""A balance sweep: how the chances move as one statistic varies, and where they are fairest."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Any

from core.errors import Refusal
from simulator.battle.exact import solve
from simulator.battle.graph import Budget, OverBudget
from simulator.battle.sample import AT_RANDOM, SampleOptions, Tactics, sample
from simulator.battle.scenario import (
    MAX_MULTIPLIER,
    MAX_STATISTIC,
    MAX_TURNS,
    STATISTICS,
    FaultyScenario,
    Location,
    Scenario,
    field_path,
    parse_scenario,
)

MAX_POINTS = 41
POINT_BUDGET = Budget(positions=1_000_000, megabytes=128)
POINT_BATTLES = 200_000


@dataclass(frozen=True)
class Statistic:
    """A number of a scenario that a sweep can vary."""

    owner: str
    label: str
    value: int
    location: Location
    most: int = MAX_STATISTIC

    @property
    def usual_range(self) -> tuple[int, int]:
        """From a tenth of its value to double."""
        return max(self.value // 10, min(self.value, 1)), min(max(2 * self.value, 10), self.most)

    def __str__(self) -> str:
        return f"{self.owner}: {self.label}"


@dataclass(frozen=True)
class SweepOptions:
    """`statistic` is the path to the field that varies."""

    statistic: str
    low: int
    high: int
    points: int
    tactics: Tactics = AT_RANDOM


@dataclass(frozen=True)
class Point:
    """The first side's chances at one value. `battles` is None where they are exact."""

    value: int
    win: float
    loss: float
    battles: int | None

    @property
    def draw(self) -> float:
        return max(0.0, round(1 - self.win - self.loss, 12))


def statistics(scenario: Scenario) -> dict[str, Statistic]:
    """Every statistic, by the path to its field."""
    return {field_path(statistic.location): statistic for statistic in _statistics(scenario)}


def _statistics(scenario: Scenario) -> Iterator[Statistic]:
    for side_number, side in enumerate(scenario.sides):
        for number, character in enumerate(side.characters):
            # Points steer a search, but change no chance.
            for name in ("attack", "defence", "hp"):
                location = ("sides", side_number, "characters", number, name)
                label = STATISTICS[name]
                yield Statistic(character.name, label, getattr(character, name), location)
        multiplier = ("sides", side_number, "defence_multiplier")
        yield Statistic(
            side.name, "Defence multiplier", side.defence_multiplier, multiplier, MAX_MULTIPLIER
        )
    yield Statistic("Battle", "Turn limit", scenario.max_turns, ("max_turns",), MAX_TURNS)


def sweep_values(scenario: Scenario, options: SweepOptions) -> list[int]:
    """Up to `points` whole numbers, evenly spread from `low` to `high`."""
    path, low, high, points = options.statistic, options.low, options.high, options.points
    if path not in statistics(scenario):
        raise Refusal("This scenario has no such statistic.", field="statistic")
    for field, value in (("low", low), ("high", high)):
        try:
            varied(scenario, path, value)
        except FaultyScenario as refusal:
            raise Refusal(refusal.faults[path], field=field) from refusal
    if low >= high:
        raise Refusal("The range must end above where it starts.", field="high")
    if not 2 <= points <= MAX_POINTS:
        raise Refusal(f"A sweep has 2 to {MAX_POINTS} points.", field="points")
    return sorted({low + round((high - low) * step / (points - 1)) for step in range(points)})


def varied(scenario: Scenario, path: str, value: int) -> Scenario:
    document: Any = scenario.document()
    *parents, name = statistics(scenario)[path].location
    reduce(getitem, parents, document)[name] = value
    return parse_scenario(document)


def measure(scenario: Scenario, path: str, value: int, tactics: Tactics = AT_RANDOM) -> Point:
    """Exact for random play within POINT_BUDGET; otherwise sampled, with one seed throughout."""
    scenario = varied(scenario, path, value)
    if tactics == AT_RANDOM:
        with suppress(OverBudget):
            solution = solve(scenario, POINT_BUDGET)
            win, loss, _ = solution.random_play
            return Point(value, win, loss, None)
    battles = min(POINT_BATTLES, 2 * SampleOptions(tactics=tactics).largest_chunk(scenario))
    tally = sample(scenario, range(battles), 0, tactics).tally
    return Point(value, tally.wins / tally.total, tally.losses / tally.total, tally.total)


def fairest(points: Iterable[Point]) -> Point | None:
    """Where the sides share the wins most evenly. A certain draw is no contest."""
    contests = [point for point in points if point.win or point.loss]
    return min(contests, key=lambda p: abs(p.win - p.loss) / (p.win + p.loss), default=None)
