"""Fit a system's parameters to a history, by the log loss of its forecasts one match ahead.

The search is Levenberg and Marquardt's, on the forecasts' logits, so it needs few replays. A mild
pull towards the defaults keeps a short history from being fitted to its luck.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import TypeVar

import numpy as np

from ratings.lab.rules.scoring import Duels
from ratings.lab.rules.timeline import Timeline
from ratings.systems.base import Predictor
from ratings.systems.history import Floats
from ratings.systems.parameters import Parameter, Search

# A longer history is tuned on its latest matches.
MOST_MATCHES = 100_000
MOST_ROUNDS = 20
# Each range is searched as 0 to 1. These are in that unit.
PRIOR_DEVIATION = 0.25
NUDGE = 1e-5
# A round that gains less log likelihood than this is the last.
LEAST_GAIN = 0.02
DAMPINGS = (0, 0.03, 0.3, 3, 30)
# At 0 the next draw would be refused.
LEAST_DRAW_PROBABILITY = 0.001
SIGNIFICANT_DIGITS = 4

Progress = Callable[[float], None]
Kind = TypeVar("Kind", bound=Predictor)


def tune(system: Kind, timeline: Timeline, progress: Progress = lambda share: None) -> Kind:
    """Fit a system's parameters. Those that are a matter of taste stay as they are."""
    matches = timeline.history.matches
    if matches == 0 or not system.parameters():
        return system
    evidence = _Evidence(timeline.between(max(matches - MOST_MATCHES, 0), matches))
    ranges = [_Range(each, each.search, system) for each in system.parameters() if each.search]

    def placed(base: Predictor, point: Floats) -> Predictor:
        return base.changed(
            {r.parameter.name: r.value(x) for r, x in zip(ranges, point, strict=True)}
        )

    defaults = np.array([each.default for each in ranges])
    start = _with_draws(_with_spread(placed(system, defaults), evidence), evidence)
    best = _search(
        lambda point: evidence.expected(placed(start, point)), defaults, evidence, progress
    )
    fitted = _with_draws(placed(start, best), evidence)
    return system.changed(_rounded_changes(system, fitted))


class _Evidence:
    """The duels to learn from. Each weighs as much as its position, so that lately counts most."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.duels = Duels.of(timeline.history)
        self.weights = (
            self.duels.share * 2 * (self.duels.match + 1) / (timeline.history.matches + 1)
        )

    def expected(self, system: Predictor) -> Floats:
        return self.timeline.forecast(system, self.duels)

    def draw_chances(self, system: Predictor) -> Floats:
        return self.timeline.replay(system)[1].between(self.duels.first, self.duels.second)[1]

    @cached_property
    def neighbours_drawn(self) -> float:
        """The share of duels that were drawn, counting n level sides as n - 1 draws.

        TrueSkill asks each side to be within the draw margin of the next alone, or else beyond it.
        A margin wide enough for every pair in a large tie, as of all who retire from a race, would
        force the rest of the field far apart.
        """
        history = self.timeline.history
        match_and_place = history.match_of_side * (history.place.max() + 1) + history.place
        _, tie, sizes = np.unique(match_and_place, return_inverse=True, return_counts=True)
        return self.mean((self.duels.result == 0.5) * 2 / sizes[tie[self.duels.first]])

    def mean(self, values: Floats) -> float:
        return float(np.average(values, weights=self.weights))


@dataclass(frozen=True)
class _Range:
    """Where one parameter is searched for, as positions from 0 to 1."""

    parameter: Parameter
    search: Search
    system: Predictor

    @property
    def default(self) -> float:
        low, high = self.search.low, self.search.high
        default = self.parameter.default / self._unit(type(self.system)())
        if low > 0:
            return math.log(default / low) / math.log(high / low)
        return (default - low) / (high - low)

    def value(self, position: float) -> float:
        low, high = self.search.low, self.search.high
        value = low * (high / low) ** position if low > 0 else low + (high - low) * position
        value *= self._unit(self.system)
        return min(max(value, self.parameter.low), self.parameter.high)

    def _unit(self, system: Predictor) -> float:
        return getattr(system, self.search.unit) if self.search.unit else 1.0


def _search(
    forecast: Callable[[Floats], Floats], defaults: Floats, evidence: _Evidence, progress: Progress
) -> Floats:
    def cost(point: Floats, expected: Floats) -> float:
        prior = np.sum((point - defaults) ** 2) / (2 * PRIOR_DEVIATION**2)
        return float(np.sum(evidence.weights * evidence.duels.losses(expected)) + prior)

    point, expected = defaults, forecast(defaults)
    for done in range(MOST_ROUNDS):
        progress(done / MOST_ROUNDS)
        slopes = _slopes(forecast, point, expected)
        gradient = np.einsum("pd,d", slopes, evidence.weights * (expected - evidence.duels.result))
        gradient += (point - defaults) / PRIOR_DEVIATION**2
        weighted = slopes * evidence.weights * expected * (1 - expected)
        curvature = np.einsum("pd,qd", weighted, slopes) + np.eye(len(point)) / PRIOR_DEVIATION**2
        to_beat = cost(point, expected) - LEAST_GAIN
        for damping in DAMPINGS:
            trial = _step(point, gradient, curvature + damping * np.diag(np.diag(curvature)))
            trial_expected = forecast(trial)
            if cost(trial, trial_expected) < to_beat:
                point, expected = trial, trial_expected
                break
        else:
            break
    return point


def _slopes(forecast: Callable[[Floats], Floats], point: Floats, expected: Floats) -> Floats:
    """Return how each forecast's logit moves with each parameter."""
    nudges = np.where(point > 0.5, -NUDGE, NUDGE)
    moved = np.array([forecast(point + nudge) for nudge in np.diag(nudges)])
    return (moved - expected) / (expected * (1 - expected)) / nudges[:, None]


def _step(point: Floats, gradient: Floats, curvature: Floats) -> Floats:
    """Newton's step, for the parameters that are not pressed against a bound."""
    free = ~(((point <= 0) & (gradient > 0)) | ((point >= 1) & (gradient < 0)))
    step = np.zeros(len(point))
    step[free] = np.linalg.lstsq(curvature[np.ix_(free, free)], -gradient[free])[0]
    return np.clip(point + step, 0, 1)


def _with_spread(system: Predictor, evidence: _Evidence) -> Predictor:
    scores = evidence.timeline.history.score
    margins = np.abs(scores[evidence.duels.first] - scores[evidence.duels.second])
    seen = margins > 0
    if not seen.any():
        return system
    return _with(system, "spread", float(np.average(margins[seen], weights=evidence.weights[seen])))


def _with_draws(system: Predictor, evidence: _Evidence) -> Predictor:
    """Make the system forecast as many draws as there were."""
    if not system.curve.normal:
        drawn, expected = evidence.mean(evidence.duels.result == 0.5), evidence.expected(system)
        return _with(system, "draw_rate", drawn / evidence.mean(4 * expected * (1 - expected)))
    if system.values()["draw_probability"] == 0:
        return system
    # The chance of a draw is nearly in proportion to the draw margin.
    drawn = evidence.neighbours_drawn
    normal, probability = NormalDist(), min(max(drawn, LEAST_DRAW_PROBABILITY), 0.9)
    for _ in range(2):
        forecast = evidence.mean(
            evidence.draw_chances(_with(system, "draw_probability", probability))
        )
        margin = normal.inv_cdf((1 + probability) / 2) * drawn / max(forecast, 1e-9)
        probability = min(max(2 * normal.cdf(margin) - 1, LEAST_DRAW_PROBABILITY), 0.9)
    return _with(system, "draw_probability", probability)


def _with(system: Predictor, name: str, value: float) -> Predictor:
    """Set a parameter, within its bounds, if the system has it."""
    found = [each for each in system.parameters() if each.name == name]
    return system.changed({each.name: min(max(value, each.low), each.high) for each in found})


def _rounded_changes(before: Predictor, after: Predictor) -> dict[str, float]:
    old = before.values()
    return {
        name: float(f"{round(value, 9):.{SIGNIFICANT_DIGITS}g}")
        for name, value in after.values().items()
        if not math.isclose(value, old[name], abs_tol=1e-12)
    }
