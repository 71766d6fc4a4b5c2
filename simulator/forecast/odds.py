"""The forecast of a tournament: choose a method, and put its chances beside what is certain."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ratings.systems.history import Floats
from simulator.forecast.certainty import Verdict, verdicts
from simulator.forecast.exact import exact
from simulator.forecast.field import Field, match_chances
from simulator.forecast.pins import Pin, may_draw, suppose
from simulator.forecast.sample import fixtures_in, sample
from simulator.forecast.wiring import Goal, Wiring
from tournaments.formats.options import Format
from tournaments.formats.progress import State
from tournaments.formats.state import Facts, TournamentState

MOST_RUNS = 40_000
# What never happens in 3,000 runs has a chance under 0.1%, at 95% confidence.
FEWEST_RUNS = 3_000
# Between those limits, a forecast plays about this many matches.
MATCHES = 4_000_000


class Chance(NamedTuple):
    value: float
    certain: bool = False

    def __str__(self) -> str:
        if self.certain:
            return f"{self.value:.0%}"
        if self.value < 0.001:
            return "under 0.1%"
        if self.value > 0.999:
            return "over 99.9%"
        return f"{self.value:.1%}" if not 0.0995 <= self.value < 0.99 else f"{self.value:.0%}"


class Outlook(NamedTuple):
    """One entrant's chances: of the title, of each goal, and of each band of places."""

    title: Chance
    reach: list[Chance]
    places: list[float]


@dataclass(frozen=True)
class Forecast:
    """`runs` is 0 where the chances are exact. `bands` has the best place of each band."""

    runs: int
    approximates_pairing: bool
    goals: list[Goal]
    bands: list[int]
    outlooks: dict[int, Outlook]

    @property
    def method(self) -> str:
        return "sample" if self.runs else "exact"

    def margin(self, chance: float = 0.5) -> float:
        """Half the width of the 95% interval around a sampled chance. It is widest at evens."""
        return 1.96 * math.sqrt(max(chance * (1 - chance), 0) / self.runs) if self.runs else 0.0

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"outlooks": list(self.outlooks.items())}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Forecast":
        outlooks = {
            entrant: Outlook(Chance(*title), [Chance(*chance) for chance in reach], places)
            for entrant, (title, reach, places) in stored["outlooks"]
        }
        goals = [Goal(*goal) for goal in stored["goals"]]
        return cls(**stored | {"goals": goals, "outlooks": outlooks})


def forecast(
    facts: Facts,
    field: Field,
    pins: Iterable[Pin] = (),
    *,
    seed: int = 0,
    runs: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Forecast:
    """Results already in count as they are. Given `runs`, even a single elimination is sampled."""
    supposed = suppose(facts, pins)
    state = supposed.state
    wirings = [Wiring(stage, field) for stage in state.stages]
    last = state.stages[-1]
    is_bracket = state.current is last and last.facts.options.format is Format.SINGLE_ELIMINATION
    if is_bracket and runs is None:
        runs, tally = 0, exact(wirings, field)
    elif state.finished:
        runs, tally = 0, sample(supposed, wirings, field, 1, seed, progress)
    else:
        runs = runs or affordable_runs(sum(map(fixtures_in, state.stages)))
        tally = sample(supposed, wirings, field, runs, seed, progress)
    title, goals = verdicts(supposed, wirings, field)
    titles = _chances(tally.title, title)
    reach = [_chances(tally.reach[goal], verdict) for goal, verdict in goals.items()]
    places = tally.places.round(6).tolist()
    outlooks = {
        entrant: Outlook(titles[row], [chances[row] for chances in reach], places[row])
        for row, entrant in enumerate(field.entrants, start=1)
    }
    approximate = any(stage.has_rounds_to_pair for stage in state.stages)
    return Forecast(runs, approximate, list(goals), tally.bands, outlooks)


def next_matches(state: TournamentState, field: Field) -> dict[tuple[int, int], list[float]]:
    """For each two-sided fixture that can be played, its first side's chances to win and draw."""
    model, skill = field.model(state.stages[0].departures, skills_drawn=False), field.mean
    return {
        (stage.number, slot.number): [
            float(chance)
            for chance in match_chances(model, skill, a, b, slot.best_of, may_draw(stage, slot))
        ]
        for stage in state.stages
        for slot, fixture in stage.fixtures
        if fixture.state is State.READY and len(fixture.sides) == 2
        for a, b in [map(field.row.__getitem__, fixture.sides)]
    }


def affordable_runs(matches: int) -> int:
    return min(max(round(MATCHES // max(matches, 1), -3), FEWEST_RUNS), MOST_RUNS)


def _chances(values: Floats, verdict: Verdict) -> list[Chance]:
    chances = values.round(12).clip(0, 1).tolist()
    return list(map(Chance._make, zip(chances, verdict.settled(len(chances)), strict=True)))
