"""Elo: one number a player, moved by K times the surprise of each result."""

import math
from dataclasses import dataclass

import numpy as np

from core.compiled import lean, lean_step
from core.messages import gettext as _
from ratings.systems.base import System, SystemOption, draw_rate, score_spread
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
    winning_margin,
)
from ratings.systems.strengths import LOGISTIC_VARIANCE, MEAN, NOISE, Curve

RATING, STREAK = range(2, 4)

LN_10 = math.log(10)
LONGEST_REWARDED_STREAK = 5
DAYS_A_MONTH = 30


@dataclass(frozen=True)
class Elo(System):
    key = "elo"
    label = _("Elo")
    columns = 4
    has_uncertainty = False
    options = (
        SystemOption(
            _("Newcomer"),
            _("A newcomer's rating moves faster."),
            {"newcomer_factor": 1},
        ),
        SystemOption(
            _("Experience"),
            _("An experienced player's rating moves less."),
            {"veteran_factor": 1},
        ),
        SystemOption(
            _("High rating"),
            _("A high rating moves less."),
            {"elite_factor": 1},
        ),
        SystemOption(
            _("Streak"),
            _("A win that extends a streak earns a bonus."),
            {"streak_bonus": 0},
        ),
    )

    k: float = parameter(
        32,
        _("K"),
        _("The most that one match can move a rating."),
        (0.001, 10_000),
        advanced=False,
        search=Search(0.005, 0.5, "divisor"),
    )
    initial: float = parameter(
        1500,
        _("Starting rating"),
        _("Where a new player starts."),
        (-1e6, 1e6),
        advanced=False,
    )
    divisor: float = parameter(
        400,
        _("Divisor"),
        _("A lead of this many points means odds of 10 to 1."),
        (0.01, 1e6),
    )
    newcomer_factor: float = parameter(
        1,
        _("Newcomers' K factor"),
        _("Multiplies K for newcomers."),
        (1, 10),
        search=Search(1, 5),
    )
    newcomer_matches: float = parameter(
        10,
        _("Matches as a newcomer"),
        _("How long a player counts as new."),
        (0, 1e6),
        whole=True,
    )
    veteran_factor: float = parameter(
        1,
        _("Experienced players' K factor"),
        _("Multiplies K for experienced players."),
        (0.05, 1),
        search=Search(0.25, 1),
    )
    veteran_matches: float = parameter(
        100,
        _("Matches to be experienced"),
        _("When that factor starts."),
        (0, 1e6),
        whole=True,
    )
    elite_factor: float = parameter(
        1,
        _("High-rated players' K factor"),
        _("Multiplies K for high-rated players. Where both factors apply, the lower counts."),
        (0.05, 1),
    )
    elite_rating: float = parameter(
        2000,
        _("High rating"),
        _("The rating at which that factor starts."),
        (-1e6, 1e6),
    )
    margin_weight: float = parameter(
        0,
        _("Margin of victory"),
        _("How much more a wide win counts. At 1, a usual margin in an even match doubles K."),
        (0, 20),
        search=Search(0, 6),
    )
    spread: float = score_spread(1)
    home_advantage: float = parameter(
        0,
        _("Home advantage"),
        _("Points added to the home side when working out its chances."),
        (-1e6, 1e6),
        search=Search(-0.25, 0.5, "divisor"),
    )
    streak_bonus: float = parameter(
        0,
        _("Streak bonus"),
        _("The extra share of a gain for each win in a row before it, up to five. 0.1 is 10%."),
        (0, 1),
    )
    decay: float = parameter(
        0,
        _("Decay"),
        _("Points lost for each 30 days of inactivity, down to the starting rating."),
        (0, 10_000),
    )
    decay_after: float = parameter(
        90,
        _("Days before decay"),
        _("How long a player can be away at no cost."),
        (0, 36_500),
    )
    draw_rate: float = draw_rate()

    @property
    def curve(self) -> Curve:
        return Curve(normal=False, draw_rate=self.draw_rate)

    def advantages(self, shared: Floats) -> Advantages:
        return Advantages(home=self.home_advantage)

    def shown(self, rows: Floats) -> Shown:
        return Shown(rows[:, RATING], rows[:, RATING], np.zeros(len(rows)))

    def _first_row(self, start: Start) -> list[float]:
        return [0, 0, self.initial if start.elo is None else start.elo, 0]

    def _earned_columns(self) -> list[int]:
        return [RATING]

    def _assess(self, state: RatingState, history: History, sides: Floats) -> None:
        _assess(self.record, state.players, history, 0, sides)

    def _rate(self, state: RatingState, history: History, trace: Trace) -> None:
        _rate(self.record, state, history, trace)


@lean
def _rate(elo: Elo, state: RatingState, history: History, trace: Trace) -> None:
    for match in range(len(history.time)):
        note_before(trace, state, match)
        _assess(elo, state.players, history, match, trace.sides)
        _update(elo, state.players, history, match, trace.sides)
        note_after(trace, state, history, match)


@lean
def _assess(elo: Elo, players: Floats, history: History, match: int, sides: Floats) -> None:
    for side in sides_of(history, match):
        ratings = weights = NOTHING
        for at in participants_of(history, side):
            player, weight = participant(history, at)
            if weight:
                away = days_away(players, player, history.time[match])
                players[player, RATING] = _decayed(elo, players[player, RATING], away)
                ratings = add(ratings, weight * players[player, RATING])
                weights = add(weights, weight)
        sides[side, MEAN] = total(ratings) / total(weights)
        sides[side, NOISE] = LOGISTIC_VARIANCE * (elo.divisor / LN_10) ** 2 / 2
    if history.at_home[match]:
        sides[history.first_side[match], MEAN] += elo.home_advantage


@lean_step
def _update(elo: Elo, players: Floats, history: History, match: int, sides: Floats) -> None:
    first, last = history.first_side[match], history.first_side[match + 1]
    for side in range(first, last):
        surprises, won = NOTHING, True
        for other in range(first, last):
            if other != side:
                result = outcome(history.place[side], history.place[other])
                expected = logistic((sides[side, MEAN] - sides[other, MEAN]) * LN_10 / elo.divisor)
                margin = winning_margin(result, history.score[side] - history.score[other])
                surprises = add(surprises, _with_margin(elo, result - expected, margin))
                won = won and result == 1
        surprise = history.importance[match] * total(surprises) / (last - first - 1)
        for at in participants_of(history, side):
            player, weight = participant(history, at)
            if weight:
                k = _k(elo, players[player, MATCHES], players[player, RATING])
                if won:
                    streak = min(players[player, STREAK], LONGEST_REWARDED_STREAK)
                    k *= 1 + elo.streak_bonus * streak
                players[player, RATING] += k * weight * surprise
                players[player, STREAK] = players[player, STREAK] + 1 if won else 0.0
                players[player, MATCHES] += 1


@lean_step
def _decayed(elo: Elo, rating: float, away: float) -> float:
    loss = elo.decay * max(away - elo.decay_after, 0.0) / DAYS_A_MONTH
    return max(rating - loss, min(rating, elo.initial))


@lean_step
def _with_margin(elo: Elo, surprise: float, margin: float) -> float:
    if elo.margin_weight == 0 or math.isnan(margin):
        return surprise
    # Favourites win wide as a matter of course. Rewarding that in full would inflate their ratings.
    bonus = math.log2(1 + abs(margin) / elo.spread) * math.sqrt(2 * abs(surprise))
    return surprise * (1 + elo.margin_weight * bonus)


@lean_step
def _k(elo: Elo, matches: float, rating: float) -> float:
    if matches < elo.newcomer_matches and elo.newcomer_factor > 1:
        return elo.k * elo.newcomer_factor
    veteran = elo.veteran_factor if matches >= elo.veteran_matches else 1.0
    return elo.k * min(veteran, elo.elite_factor if rating >= elo.elite_rating else 1.0)
