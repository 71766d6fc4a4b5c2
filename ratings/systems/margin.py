"""The margin filter: a Kalman filter on differences in score.

A player has a lasting level, which drifts with time, and a form, which fades towards zero. A match
observes the difference between the sides' level and form, plus a home advantage, with unit noise.
"""

import math
from dataclasses import dataclass

import numpy as np

from core.compiled import lean, lean_step
from core.messages import gettext as _
from core.messages import pgettext
from ratings.systems.base import System, SystemOption, draw_rate, score_spread
from ratings.systems.history import DAYS_A_YEAR, Floats, History
from ratings.systems.parameters import Search, parameter
from ratings.systems.state import MATCHES, Advantages, RatingState, Shown, Start, Trace
from ratings.systems.steps import (
    NOTHING,
    add,
    days_away,
    note_after,
    note_before,
    outcome,
    participant,
    participants_of,
    sides_of,
    total,
    winning_margin,
)
from ratings.systems.strengths import LOGISTIC_VARIANCE, MEAN, NOISE, VARIANCE, Curve

# PLACED is 1 once a player has a level: from a starting rating, or from a first match.
LEVEL, FORM, LEVEL_VARIANCE, COVARIANCE, FORM_VARIANCE, PLACED = range(2, 8)
HOME, HOME_VARIANCE = range(2)

SIDE_NOISE = 0.5
FIRST_HOME_VARIANCE = 0.1
ELO_POINTS_A_LOGIT = 400 / math.log(10)


@dataclass(frozen=True)
class Margin(System):
    key = "margin"
    label = pgettext("rating system", "Margin")
    columns = 8
    options = (
        SystemOption(
            _("First match"),
            _("A newcomer starts from the level of their first opponents."),
            {"newcomer_share": 0, "newcomer_offset": 0},
        ),
    )

    initial: float = parameter(
        1500,
        _("Starting rating"),
        _("The middle of the scale."),
        (-1e6, 1e6),
        advanced=False,
    )
    spread: float = score_spread(3)
    scale: float = parameter(
        1,
        _("Weight of a margin"),
        _("How much a margin says, against the luck in one match."),
        (0.01, 100),
        search=Search(0.2, 6),
    )
    win_margin: float = parameter(
        0.9,
        _("Weight of a win without scores"),
        _("What a win says when it has no scores."),
        (0.01, 100),
        search=Search(0.2, 4),
    )
    level_deviation: float = parameter(
        0.6,
        _("Starting uncertainty"),
        _("How unsure a new player's level is."),
        (0.001, 100),
        search=Search(0.05, 4),
    )
    level_drift: float = parameter(
        0.15,
        _("Drift per year"),
        _("How far a level typically moves in a year."),
        (0, 100),
        search=Search(0.005, 2),
    )
    form_deviation: float = parameter(
        0.15,
        _("Size of form"),
        _("How far form typically lifts or lowers a player."),
        (0, 100),
        search=Search(0.01, 2),
    )
    form_days: float = parameter(
        120,
        _("Days that form lasts"),
        _("Form fades to about a third in this time."),
        (0.1, 36_500),
        search=Search(3, 3650),
    )
    home_drift: float = parameter(
        0.01,
        _("Drift of home advantage"),
        _("How far the learned home advantage typically moves in a hundred home matches."),
        (0, 10),
        search=Search(0.001, 0.2),
    )
    newcomer_share: float = parameter(
        0.5,
        _("Newcomers' share"),
        _("A newcomer starts at this share of their first opponents' level."),
        (0, 1),
        search=Search(0, 1),
    )
    newcomer_offset: float = parameter(
        0,
        _("Newcomers' offset"),
        _("How far below that a newcomer starts."),
        (-10, 10),
        search=Search(-0.5, 2),
    )
    slope: float = parameter(
        1.7,
        _("Slope of forecasts"),
        _("How sharply a lead turns into a chance to win."),
        (0.01, 100),
        search=Search(0.7, 5),
    )
    draw_rate: float = draw_rate()

    @property
    def curve(self) -> Curve:
        return Curve(normal=False, draw_rate=self.draw_rate)

    @property
    def points(self) -> float:
        """Shown points for a unit of level: as in Elo, a lead of 400 means odds of 10 to 1."""
        return ELO_POINTS_A_LOGIT * self.slope

    def advantages(self, shared: Floats) -> Advantages:
        return Advantages(home=_stretch(self) * shared[HOME])

    def shown(self, rows: Floats) -> Shown:
        rating = self.initial + self.points * (rows[:, LEVEL] + rows[:, FORM])
        variance = rows[:, LEVEL_VARIANCE] + 2 * rows[:, COVARIANCE] + rows[:, FORM_VARIANCE]
        return Shown(rating, rating, self.points * np.sqrt(variance))

    def _first_row(self, start: Start) -> list[float]:
        level = 0 if start.elo is None else (start.elo - self.initial) / self.points
        variances = [self.level_deviation**2, 0, self.form_deviation**2]
        return [0, 0, level, 0, *variances, start.elo is not None]

    def _first_shared(self) -> Floats:
        return np.array([0, FIRST_HOME_VARIANCE])

    def _earned_columns(self) -> list[int]:
        return [LEVEL, FORM, LEVEL_VARIANCE, COVARIANCE, FORM_VARIANCE]

    def _assess(self, state: RatingState, history: History, sides: Floats) -> None:
        _assess(self.record, state, history, 0, sides)

    def _rate(self, state: RatingState, history: History, trace: Trace) -> None:
        residuals = np.empty(history.side_counts.max(initial=0))
        _rate(self.record, state, history, trace, residuals)


@lean
def _rate(
    system: Margin, state: RatingState, history: History, trace: Trace, residuals: Floats
) -> None:
    for match in range(len(history.time)):
        note_before(trace, state, match)
        _assess(system, state, history, match, trace.sides)
        _observe(system, history, match, trace.sides, residuals)
        _update(system, state, history, match, trace.sides, residuals)
        note_after(trace, state, history, match)


@lean_step
def _stretch(system: Margin) -> float:
    """Return the factor on tabled means, which gives forecasts their own slope."""
    return system.slope / math.sqrt(LOGISTIC_VARIANCE)


@lean
def _assess(
    system: Margin, state: RatingState, history: History, match: int, sides: Floats
) -> None:
    players, first = state.players, history.first_side[match]
    for side in sides_of(history, match):
        means = variances = weights = NOTHING
        for at in participants_of(history, side):
            player, weight = participant(history, at)
            if weight:
                if not players[player, PLACED]:
                    players[player, LEVEL] = _first_level(system, players, history, match, side)
                _age(system, players, player, days_away(players, player, history.time[match]))
                variance = players[player, LEVEL_VARIANCE] + players[player, FORM_VARIANCE]
                variance += 2 * players[player, COVARIANCE]
                means = add(means, weight * (players[player, LEVEL] + players[player, FORM]))
                variances = add(variances, weight * weight * variance)
                weights = add(weights, weight)
        sides[side, MEAN] = _stretch(system) * total(means) / total(weights)
        sides[side, VARIANCE] = total(variances) / total(weights) ** 2
        sides[side, NOISE] = SIDE_NOISE
    if history.at_home[match]:
        sides[first, MEAN] += _stretch(system) * state.shared[HOME]
        sides[first, VARIANCE] += state.shared[HOME_VARIANCE]


@lean_step
def _first_level(system: Margin, players: Floats, history: History, match: int, side: int) -> float:
    """Return a share of the known opponents' level, less an offset. With none known, the middle."""
    levels = weights = NOTHING
    for other in sides_of(history, match):
        for at in participants_of(history, other):
            if other != side and players[history.player[at], PLACED]:
                levels = add(levels, history.weight[at] * players[history.player[at], LEVEL])
                weights = add(weights, history.weight[at])
    if total(weights) == 0:
        return 0.0
    return system.newcomer_share * total(levels) / total(weights) - system.newcomer_offset


@lean_step
def _age(system: Margin, players: Floats, player: int, away: float) -> None:
    if away:
        kept = math.exp(-away / system.form_days)
        players[player, LEVEL_VARIANCE] += system.level_drift**2 / DAYS_A_YEAR * away
        players[player, FORM] *= kept
        players[player, COVARIANCE] *= kept
        players[player, FORM_VARIANCE] *= kept * kept
        players[player, FORM_VARIANCE] += (1 - kept * kept) * system.form_deviation**2


@lean_step
def _observe(
    system: Margin, history: History, match: int, sides: Floats, residuals: Floats
) -> None:
    """Fill in each side's residual: its mean lead over the field, less what was expected."""
    first, last = history.first_side[match], history.first_side[match + 1]
    for side in range(first, last):
        leads = NOTHING
        for other in range(first, last):
            if other != side:
                result = outcome(history.place[side], history.place[other])
                margin = winning_margin(result, history.score[side] - history.score[other])
                if math.isnan(margin):
                    leads = add(leads, system.win_margin * (2 * result - 1))
                else:
                    leads = add(leads, system.scale * math.asinh(margin / system.spread))
        expected = sides[side, MEAN] / _stretch(system)
        residuals[side - first] = total(leads) / (last - first) - expected


@lean_step
def _update(
    system: Margin,
    state: RatingState,
    history: History,
    match: int,
    sides: Floats,
    residuals: Floats,
) -> None:
    first, last = history.first_side[match], history.first_side[match + 1]
    # Only differences are seen, so the part of the residuals that all sides share says nothing.
    precisions = common = NOTHING
    for side in range(first, last):
        precision = 1 / (sides[side, VARIANCE] + SIDE_NOISE)
        precisions = add(precisions, precision)
        common = add(common, precision * residuals[side - first])
    for side in range(first, last):
        precision = 1 / (sides[side, VARIANCE] + SIDE_NOISE)
        pull = precision * (residuals[side - first] - total(common) / total(precisions))
        information = precision * (1 - precision / total(precisions))
        _update_side(state.players, history, side, pull, information)
        if side == first and history.at_home[match]:
            variance = state.shared[HOME_VARIANCE]
            state.shared[HOME] += variance * pull
            state.shared[HOME_VARIANCE] += system.home_drift**2 / 100 - variance**2 * information


@lean_step
def _update_side(
    players: Floats, history: History, side: int, pull: float, information: float
) -> None:
    weights = NOTHING
    for at in participants_of(history, side):
        weights = add(weights, history.weight[at])
    for at in participants_of(history, side):
        player, share = history.player[at], history.weight[at] / total(weights)
        if share:
            level_gain = share * (players[player, LEVEL_VARIANCE] + players[player, COVARIANCE])
            form_gain = share * (players[player, FORM_VARIANCE] + players[player, COVARIANCE])
            players[player, LEVEL] += level_gain * pull
            players[player, FORM] += form_gain * pull
            players[player, LEVEL_VARIANCE] -= level_gain * level_gain * information
            players[player, COVARIANCE] -= level_gain * form_gain * information
            players[player, FORM_VARIANCE] -= form_gain * form_gain * information
            players[player, PLACED] = 1.0
            players[player, MATCHES] += 1
