"""TrueSkill (Herbrich, Minka and Graepel, 2006): a mean and an uncertainty for each player."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from core.compiled import lean, lean_step
from core.errors import Refusal
from core.messages import gettext as _
from ratings.systems.base import System, SystemOption
from ratings.systems.history import DAYS_A_YEAR, Floats, History
from ratings.systems.message_passing import LINK, Chain, pass_messages, solve_pair
from ratings.systems.parameters import Search, parameter
from ratings.systems.state import MATCHES, Advantages, RatingState, Shown, Start, Trace
from ratings.systems.steps import (
    NOTHING,
    add,
    days_away,
    note_after,
    note_before,
    participant,
    participants_of,
    sides_of,
    total,
)
from ratings.systems.strengths import DRAW_ROOM, MEAN, NOISE, VARIANCE, Curve

MU, SIGMA_SQUARED = range(2, 4)

# The draw margin ignores weights. For a side that hardly played it would dwarf any performance.
LEAST_FULL_SIDE = 0.1
# However far a side is from the start, its draw margin changes by a factor of e at most.
DRAW_SLOPE_LIMIT = 1.0


@dataclass(frozen=True)
class TrueSkill(System):
    key = "trueskill"
    label = _("TrueSkill")
    columns = 4
    decimals = 1
    sums_players = True
    options = (
        SystemOption(
            _("Draws by rating"),
            _("A draw is more or less usual at this level."),
            {"draw_slope": 0},
        ),
    )

    mu: float = parameter(
        25,
        _("Starting mean (mu)"),
        _("A new player's estimated skill."),
        (-1e6, 1e6),
        advanced=False,
    )
    sigma: float = parameter(
        25 / 3,
        _("Starting uncertainty (sigma)"),
        _("How unsure that estimate is."),
        (0.001, 100_000),
        advanced=False,
    )
    beta: float = parameter(
        25 / 6,
        _("Luck (beta)"),
        _("A lead of this much wins about three matches in four. Raise it for games of chance."),
        (0.001, 100_000),
        advanced=False,
        search=Search(0.1, 8, "sigma"),
    )
    tau: float = parameter(
        25 / 300,
        _("Change per match (tau)"),
        _("Uncertainty added before each match, so that ratings never freeze."),
        (0, 100_000),
        advanced=False,
        search=Search(0.002, 0.5, "sigma"),
    )
    draw_probability: float = parameter(
        0.1,
        _("Draw probability"),
        _(
            "How often two even sides draw. At 0, a draw is refused. "
            "Tuning fits it to your results."
        ),
        (0, 0.99),
        advanced=False,
    )
    draw_slope: float = parameter(
        0,
        _("Draws by rating"),
        _(
            "Above 0, strong sides draw more often than weak ones, as in chess. "
            "Below 0, less often."
        ),
        (-2, 2),
    )
    home_advantage: float = parameter(
        0,
        _("Home advantage"),
        _("Skill added to the home side when working out its chances."),
        (-1e6, 1e6),
        search=Search(-0.5, 2, "sigma"),
    )
    drift: float = parameter(
        0,
        _("Uncertainty per year away"),
        _("Uncertainty added with time between matches, up to that of a new player."),
        (0, 100_000),
        search=Search(0, 1, "sigma"),
    )

    @property
    def curve(self) -> Curve:
        return Curve(normal=True, draw_rate=0.0)

    def check(self, history: History) -> None:
        if self.draw_probability == 0 and history.has_draw:
            message = _("A draw cannot be rated while trueskill.draw_probability is 0.")
            raise Refusal(message, field="trueskill.draw_probability")

    def advantages(self, shared: Floats) -> Advantages:
        return Advantages(home=self.home_advantage)

    def shown(self, rows: Floats) -> Shown:
        sigma = np.sqrt(rows[:, SIGMA_SQUARED])
        return Shown(rows[:, MU] - 3 * sigma, rows[:, MU], sigma)

    def _first_row(self, start: Start) -> list[float]:
        sigma = self.sigma if start.sigma is None else start.sigma
        return [0, 0, self.mu if start.mu is None else start.mu, sigma**2]

    def _earned_columns(self) -> list[int]:
        return [MU, SIGMA_SQUARED]

    @property
    def _room_per_player(self) -> float:
        return (NormalDist().inv_cdf((1 + self.draw_probability) / 2) * self.beta) ** 2

    def _assess(self, state: RatingState, history: History, sides: Floats) -> None:
        _assess(self.record, self._room_per_player, state.players, history, 0, sides)

    def _rate(self, state: RatingState, history: History, trace: Trace) -> None:
        chain = np.zeros(history.side_counts.max(initial=0), LINK)
        _rate(self.record, self._room_per_player, state, history, trace, chain)


@lean
def _rate(
    system: TrueSkill, room: float, state: RatingState, history: History, trace: Trace, chain: Chain
) -> None:
    for match in range(len(history.time)):
        note_before(trace, state, match)
        _assess(system, room, state.players, history, match, trace.sides)
        count = _link_sides(system, history, match, trace.sides, chain)
        if count == 2:
            solve_pair(chain)
        else:
            pass_messages(chain, count)
        _update(system, state.players, history, chain, count)
        note_after(trace, state, history, match)


@lean
def _assess(
    system: TrueSkill, room: float, players: Floats, history: History, match: int, sides: Floats
) -> None:
    for side in sides_of(history, match):
        means = variances = weights = squares = NOTHING
        size = 0
        for at in participants_of(history, side):
            player, weight = participant(history, at)
            if weight:
                away = days_away(players, player, history.time[match])
                variance = _drifted(system, players[player, SIGMA_SQUARED], away)
                players[player, SIGMA_SQUARED] = variance
                means = add(means, weight * players[player, MU])
                variances = add(variances, weight * weight * variance)
                weights, squares = add(weights, weight), add(squares, weight * weight)
                size += 1
        sides[side, MEAN] = total(means)
        sides[side, VARIANCE] = total(variances)
        sides[side, NOISE] = total(squares) * system.beta**2
        sides[side, DRAW_ROOM] = size * room * _room_factor(system, total(means), total(weights))
    if history.at_home[match]:
        sides[history.first_side[match], MEAN] += system.home_advantage


@lean_step
def _drifted(system: TrueSkill, variance: float, away: float) -> float:
    if not system.drift:
        return variance
    return min(variance + system.drift**2 / DAYS_A_YEAR * away, max(variance, system.sigma**2))


@lean_step
def _room_factor(system: TrueSkill, skill: float, weight: float) -> float:
    factor = min(weight * (1 / LEAST_FULL_SIDE), 1.0)
    if system.draw_slope:
        tilt = system.draw_slope * (skill / weight - system.mu) / system.sigma
        factor *= math.exp(min(max(tilt, -DRAW_SLOPE_LIMIT), DRAW_SLOPE_LIMIT))
    return factor * factor


@lean_step
def _link_sides(
    system: TrueSkill, history: History, match: int, sides: Floats, chain: Chain
) -> int:
    first = history.first_side[match]
    count = history.first_side[match + 1] - first
    # Noise is beta squared for each player, and tau squared is added in the same proportion.
    with_tau = 1 + (system.tau / system.beta) ** 2
    for side in range(first, first + count):
        link = chain[side - first]
        link.side, link.place, link.draw_room = side, history.place[side], sides[side, DRAW_ROOM]
        link.skill = sides[side, MEAN]
        link.variance = sides[side, VARIANCE] + sides[side, NOISE] * with_tau
    return count


@lean_step
def _update(system: TrueSkill, players: Floats, history: History, chain: Chain, count: int) -> None:
    for position in range(count):
        link = chain[position]
        for at in participants_of(history, link.side):
            player, weight = participant(history, at)
            if weight:
                variance = players[player, SIGMA_SQUARED] + system.tau**2
                kept = max(1 - weight * weight * variance * link.information, 0.0)
                players[player, MU] += weight * variance * link.pull
                players[player, SIGMA_SQUARED] = variance * kept
                players[player, MATCHES] += 1
