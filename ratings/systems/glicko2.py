"""Glicko-2, in the steps of Glickman's "Example of the Glicko-2 system".

Each match is a rating period of its own, in which every other side is one opponent.
"""

import math
from dataclasses import dataclass

import numpy as np

from core.compiled import lean, lean_step
from core.messages import gettext as _
from ratings.systems.base import System, draw_rate
from ratings.systems.history import Floats, History
from ratings.systems.parameters import Search, parameter
from ratings.systems.state import MATCHES, Advantages, RatingState, Shown, Start, Trace
from ratings.systems.steps import (
    NOTHING,
    add,
    days_away,
    logistic,
    note_after,
    note_before,
    outcome,
    participant,
    participants_of,
    sides_of,
    total,
)
from ratings.systems.strengths import LOGISTIC_VARIANCE, MEAN, NOISE, VARIANCE, Curve

MU, PHI_SQUARED, SIGMA_SQUARED = range(2, 5)

# Step 2: the scale on which the work is done.
CENTRE, POINTS = 1500, 173.7178
TOLERANCE = 1e-6
MOST_ITERATIONS = 100
# A result that was thought certain would divide by zero, and send the volatility sky-high.
LEAST_INFORMATION = 1e-9
MOST_VOLATILITY = 1.0
# With a period for each match, a rating's own noise reads as erratic play, which raises the
# volatility and so the noise. Over tens of thousands of matches that would feed on itself.
MOST_VOLATILITY_GROWTH = 2.0
# One performance decides all of a side's results in a match. Counted as separate games, those of a
# large field would make a bad day look like a change of skill, and ratings would swing ever wider.
MOST_GAMES_A_MATCH = 3


@dataclass(frozen=True)
class Glicko2(System):
    key = "glicko2"
    label = _("Glicko-2")
    columns = 5

    initial: float = parameter(
        1500,
        _("Starting rating"),
        _("Where a new player starts."),
        (-1e6, 1e6),
        advanced=False,
    )
    deviation: float = parameter(
        350,
        _("Starting deviation"),
        _("How unsure a new player's rating is."),
        (1, 1000),
        advanced=False,
        search=Search(40, 600),
    )
    volatility: float = parameter(
        0.06,
        _("Starting volatility"),
        _("How much a player's strength is expected to change from match to match."),
        (0.001, MOST_VOLATILITY),
        search=Search(0.01, 0.4),
    )
    tau: float = parameter(
        0.5,
        _("Change in volatility (tau)"),
        _("How fast volatility itself can change."),
        (0.01, 2),
    )
    period: float = parameter(
        30,
        _("Days in a rating period"),
        _("Each period away adds as much uncertainty as a match does."),
        (0.1, 36_500),
        search=Search(2, 3650),
    )
    home_advantage: float = parameter(
        0,
        _("Home advantage"),
        _("Points added to the home side when working out its chances."),
        (-1000, 1000),
        search=Search(-100, 200),
    )
    draw_rate: float = draw_rate()

    @property
    def curve(self) -> Curve:
        return Curve(normal=False, draw_rate=self.draw_rate)

    def advantages(self, shared: Floats) -> Advantages:
        return Advantages(home=self.home_advantage / POINTS)

    def shown(self, rows: Floats) -> Shown:
        rating = CENTRE + POINTS * rows[:, MU]
        return Shown(rating, rating, POINTS * np.sqrt(rows[:, PHI_SQUARED]))

    def _first_row(self, start: Start) -> list[float]:
        mu = ((self.initial if start.elo is None else start.elo) - CENTRE) / POINTS
        return [0, 0, mu, (self.deviation / POINTS) ** 2, self.volatility**2]

    def _earned_columns(self) -> list[int]:
        return [MU, PHI_SQUARED, SIGMA_SQUARED]

    def _assess(self, state: RatingState, history: History, sides: Floats) -> None:
        _assess(self.record, state.players, history, 0, sides)

    def _rate(self, state: RatingState, history: History, trace: Trace) -> None:
        _rate(self.record, state, history, trace)


@lean
def _rate(system: Glicko2, state: RatingState, history: History, trace: Trace) -> None:
    for match in range(len(history.time)):
        note_before(trace, state, match)
        _assess(system, state.players, history, match, trace.sides)
        _update(system, state.players, history, match, trace.sides)
        note_after(trace, state, history, match)


@lean
def _assess(system: Glicko2, players: Floats, history: History, match: int, sides: Floats) -> None:
    ceiling = (system.deviation / POINTS) ** 2
    for side in sides_of(history, match):
        means = variances = weights = NOTHING
        for at in participants_of(history, side):
            player, weight = participant(history, at)
            if weight:
                periods = days_away(players, player, history.time[match]) / system.period
                growth = periods * players[player, SIGMA_SQUARED]
                players[player, PHI_SQUARED] = min(players[player, PHI_SQUARED] + growth, ceiling)
                means = add(means, weight * players[player, MU])
                variances = add(variances, weight * weight * players[player, PHI_SQUARED])
                weights = add(weights, weight)
        sides[side, MEAN] = total(means) / total(weights)
        sides[side, VARIANCE] = total(variances) / total(weights) ** 2
        sides[side, NOISE] = LOGISTIC_VARIANCE / 2
    if history.at_home[match]:
        sides[history.first_side[match], MEAN] += system.home_advantage / POINTS


@lean_step
def _update(system: Glicko2, players: Floats, history: History, match: int, sides: Floats) -> None:
    first, last = history.first_side[match], history.first_side[match + 1]
    share = min(MOST_GAMES_A_MATCH / (last - first - 1), 1.0)
    most_drift = min(MOST_VOLATILITY_GROWTH * system.volatility, MOST_VOLATILITY) ** 2
    for side in range(first, last):
        # Steps 3 and 4. The paper's v is 1 / information, and its delta is v * surprise.
        information = surprise = NOTHING
        for other in range(first, last):
            if other != side:
                g = 1 / math.sqrt(1 + sides[other, VARIANCE] / LOGISTIC_VARIANCE)
                expected = logistic(g * (sides[side, MEAN] - sides[other, MEAN]))
                result = outcome(history.place[side], history.place[other])
                information = add(information, share * g * g * expected * (1 - expected))
                surprise = add(surprise, share * g * (result - expected))
        for at in participants_of(history, side):
            player, weight = participant(history, at)
            if weight:
                v = 1 / max(weight * total(information), LEAST_INFORMATION)
                delta = v * weight * total(surprise)
                variance = players[player, PHI_SQUARED]
                drift = _new_drift(players[player, SIGMA_SQUARED], variance + v, delta, system.tau)
                drift = min(drift, most_drift)
                # Steps 6 and 7.
                variance = 1 / (1 / (variance + drift) + 1 / v)
                players[player, MU] += variance * weight * total(surprise)
                players[player, PHI_SQUARED], players[player, SIGMA_SQUARED] = variance, drift
                players[player, MATCHES] += 1


@lean_step
def _new_drift(drift: float, variance: float, delta: float, tau: float) -> float:
    """Solve step 5, for the new volatility squared, by the Illinois algorithm."""
    start = math.log(drift)
    excess = delta * delta - variance
    # With tau at most 2, one step down always brackets the root.
    a, b = start, math.log(excess) if excess > 0 else start - tau
    f_a, f_b = _f(a, start, variance, excess, tau), _f(b, start, variance, excess, tau)
    for _iteration in range(MOST_ITERATIONS):
        if abs(b - a) <= TOLERANCE or f_a == f_b:
            break
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = _f(c, start, variance, excess, tau)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return math.exp(a)


@lean_step
def _f(x: float, start: float, variance: float, excess: float, tau: float) -> float:
    drift = math.exp(x)
    return drift * (excess - drift) / (2 * (variance + drift) ** 2) - (x - start) / tau**2
