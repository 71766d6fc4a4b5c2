"""The blend's filters: five estimates of each player's skill, from slow to fast.

Each is a Kalman filter on a lasting level and a fading form, in units of one match's luck. It also
learns what playing at home and having more players are worth. Four read margins, as `margin.py`
does. The fifth reads only who won, by the logistic curve, so it can follow wide gaps in skill.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from core.compiled import lean_step
from ratings.systems.history import DAYS_A_YEAR, Floats, History
from ratings.systems.state import MATCHES
from ratings.systems.steps import (
    days_away,
    logistic,
    outcome,
    participant,
    participants_of,
    sides_of,
    winning_margin,
)


class Filter(NamedTuple):
    """A filter's fixed settings. All but `fading` and `first_weight` are variances."""

    level: float
    drift_a_year: float
    drift_a_match: float
    form: float
    fading: float  # How many times a year form falls by a factor of e.
    first_weight: float


FILTERS = (
    Filter(0.6, 0.004, 0.0, 0.01, 0.5, 0.4),
    Filter(0.2, 0.02, 0.0, 0.08, 1.0, 0.3),
    Filter(0.2, 0.1, 0.0, 0.05, 4.0, 0.3),
    Filter(0.2, 0.0, 0.002, 0.03, 12.0, 0.3),
    Filter(1.0, 0.02, 0.0, 0.03, 2.0, 0.5),
)
COUNT = len(FILTERS)
ON_WINS = COUNT - 1

# A filter's columns in a player's row, from `column_of` it.
LEVEL, FORM, LEVEL_VARIANCE, COVARIANCE, FORM_VARIANCE = range(5)
COLUMNS = 2 + 5 * COUNT

# A side's features are its skill by each filter, and then these. SIZE is the logarithm of its
# number of players, less the mean of that in the match.
AT_HOME, SIZE = COUNT, COUNT + 1
FEATURES = COUNT + 2

# What the filters learn about the league lies in the shared values, from FIRST on: the summed
# squares and the count of the margins so far, in scores and in points, and each filter's effects.
FIRST = 2
IN_SCORES, IN_POINTS, EFFECTS = range(FIRST, FIRST + 6, 2)
HOME_EFFECT, HOME_VARIANCE, SIZE_EFFECT, SIZE_VARIANCE = range(4)
# Until results say otherwise, home ground is worth nothing, and three beat two in two of three.
FIRST_SHARED = (0.0, 0.0, 0.0, 0.0, *(0.0, 0.1, 1.3, 0.5) * COUNT)
EFFECT_DRIFT = 1e-6

SIDE_NOISE = 0.5
# The lead in skill that a margin of the usual size shows is MARGIN_GAIN * asinh(1), which is
# about that of a win with no score.
MARGIN_GAIN, WIN_LEAD = 1.35, 1.1
LOGITS_A_UNIT = 1.7
# Averaging the logistic curve over a normal of variance v flattens it by sqrt(1 + v * pi / 8).
FLATTENING = math.pi / 8 * LOGITS_A_UNIT**2

# The scratch space of one side of a match.
SIDE = np.dtype(
    [
        ("features", np.float64, FEATURES),
        ("variances", np.float64, COUNT),
        *((name, np.float64) for name in ("players", "doubt", "lead", "pull", "information")),
    ]
)
Field = Any  # An array of SIDE.


@lean_step
def column_of(index: int) -> int:
    return 2 + 5 * index


def first_row(level: float) -> list[float]:
    return [0, 0, *(x for each in FILTERS for x in (level, 0, each.level, 0, each.form))]


@lean_step
def assess(players: Floats, shared: Floats, history: History, match: int, field: Field) -> int:
    """Bring a match's players up to its time, fill in its sides' features, and count the sides."""
    first = history.first_side[match]
    count, sizes = history.first_side[match + 1] - first, 0.0
    for at in range(count):
        _assess_players(players, history, history.time[match], first + at, field[at])
        sizes += field[at].features[SIZE]
    for at in range(count):
        features, variances = field[at].features, field[at].variances
        home = features[AT_HOME] = 1.0 if at == 0 and history.at_home[match] else 0.0
        size = features[SIZE] = features[SIZE] - sizes / count
        field[at].doubt = 0.0  # About its players alone.
        for index in range(COUNT):
            own = EFFECTS + 4 * index
            field[at].doubt += variances[index] / COUNT
            features[index] += home * shared[own + HOME_EFFECT] + size * shared[own + SIZE_EFFECT]
            variances[index] += home * shared[own + HOME_VARIANCE]
            variances[index] += size * size * shared[own + SIZE_VARIANCE]
    return count


@lean_step
def _assess_players(players: Floats, history: History, time: float, side: int, into: Any) -> None:
    into.players = 0.0
    for at in participants_of(history, side):
        into.players += history.weight[at]
    into.features[SIZE] = math.log(into.players)
    for index in range(COUNT):
        into.features[index] = into.variances[index] = 0.0
    for at in participants_of(history, side):
        player, weight = participant(history, at)
        if weight:
            row, share = players[player], weight / into.players
            years = days_away(players, player, time) / DAYS_A_YEAR
            for index in range(COUNT):
                own = column_of(index)
                if years:
                    _age(row, own, FILTERS[index], years)
                variance = row[own + LEVEL_VARIANCE] + row[own + FORM_VARIANCE]
                into.features[index] += share * (row[own + LEVEL] + row[own + FORM])
                into.variances[index] += share * share * (variance + 2 * row[own + COVARIANCE])


@lean_step
def _age(row: Floats, own: int, settings: Filter, years: float) -> None:
    kept = math.exp(-years * settings.fading)
    row[own + LEVEL_VARIANCE] += years * settings.drift_a_year
    row[own + FORM] *= kept
    row[own + COVARIANCE] *= kept
    row[own + FORM_VARIANCE] += (1 - kept * kept) * (settings.form - row[own + FORM_VARIANCE])


@lean_step
def update(players: Floats, shared: Floats, history: History, match: int, field: Field) -> None:
    """Let every filter learn from a match that `assess` has seen."""
    first = history.first_side[match]
    count = history.first_side[match + 1] - first
    _observe_leads(shared, history, match, field)
    for index in range(COUNT):
        if index == ON_WINS:
            _weigh_wins(history, first, count, field)
        else:
            _weigh_leads(index, count, field)
        for at in range(count):
            _update_players(players, history, first + at, index, field[at])
        _update_effects(shared, EFFECTS + 4 * index, count, field)
    for at in range(history.first_participant[first], history.first_participant[first + count]):
        if history.weight[at]:
            players[history.player[at], MATCHES] += 1


@lean_step
def _margin(history: History, side: int, other: int, kind: int) -> float:
    # The loser of a series may have won more points, and that is worth knowing.
    if kind == IN_POINTS:
        return history.points[side] - history.points[other]
    result = outcome(history.place[side], history.place[other])
    return winning_margin(result, history.score[side] - history.score[other])


@lean_step
def _usual_margin(shared: Floats, history: History, match: int, kind: int) -> float:
    """Add a match to the margins of its kind so far, and return their root mean square."""
    squares, pairs = 0.0, 0
    for side in sides_of(history, match):
        for other in range(history.first_side[match], side):
            margin = _margin(history, side, other, kind)
            if not math.isnan(margin):
                squares, pairs = squares + margin * margin, pairs + 1
    if pairs:
        shared[kind] += squares / pairs
        shared[kind + 1] += 1
    return math.sqrt(shared[kind] / shared[kind + 1]) if shared[kind] else 1.0


@lean_step
def _observe_leads(shared: Floats, history: History, match: int, field: Field) -> None:
    """Fill in each side's mean lead over the field, in units of skill."""
    first = history.first_side[match]
    count = history.first_side[match + 1] - first
    kind = IN_SCORES if math.isnan(history.points[first]) else IN_POINTS
    usual_margin = _usual_margin(shared, history, match, kind)
    for at in range(count):
        field[at].lead = 0.0
        for other in range(at):
            margin = _margin(history, first + at, first + other, kind)
            if math.isnan(margin):
                result = outcome(history.place[first + at], history.place[first + other])
                lead = WIN_LEAD * (2 * result - 1)
            else:
                lead = MARGIN_GAIN * math.asinh(margin / usual_margin)
            field[at].lead += lead / count
            field[other].lead -= lead / count


@lean_step
def _weigh_leads(index: int, count: int, field: Field) -> None:
    """Fill in what the leads say of each side: a pull on its mean, and information."""
    # Only differences are seen, so the part of the surprises that all sides share says nothing.
    precisions = common = 0.0
    for at in range(count):
        precision = 1 / (field[at].variances[index] + SIDE_NOISE)
        precisions += precision
        common += precision * (field[at].lead - field[at].features[index])
    for at in range(count):
        side = field[at]
        precision = 1 / (side.variances[index] + SIDE_NOISE)
        side.pull = precision * (side.lead - side.features[index] - common / precisions)
        side.information = precision * (1 - precision / precisions)


@lean_step
def _weigh_wins(history: History, first: int, count: int, field: Field) -> None:
    """Like `_weigh_leads`, from the slope and curvature of each pair's log likelihood."""
    for at in range(count):
        side = field[at]
        side.pull = side.information = 0.0
        for earlier in range(at):
            other = field[earlier]
            variance = side.variances[ON_WINS] + other.variances[ON_WINS]
            slope = LOGITS_A_UNIT / math.sqrt(1 + FLATTENING * variance)
            expected = logistic(slope * (side.features[ON_WINS] - other.features[ON_WINS]))
            result = outcome(history.place[first + at], history.place[first + earlier])
            # A side's pairs all rest on its one performance, so together they count as two at most.
            pull = 2 / count * slope * (result - expected)
            information = 2 / count * slope * slope * expected * (1 - expected)
            side.pull += pull
            other.pull -= pull
            side.information += information
            other.information += information
    for at in range(count):
        side = field[at]
        damping = 1 + side.information * side.variances[ON_WINS] * (count - 2) / count
        side.pull /= damping
        side.information /= damping


@lean_step
def _update_players(players: Floats, history: History, side: int, index: int, seen: Any) -> None:
    own = column_of(index)
    for at in participants_of(history, side):
        player, weight = participant(history, at)
        if weight:
            row, share = players[player], weight / seen.players
            level_gain = share * (row[own + LEVEL_VARIANCE] + row[own + COVARIANCE])
            form_gain = share * (row[own + FORM_VARIANCE] + row[own + COVARIANCE])
            row[own + LEVEL] += level_gain * seen.pull
            row[own + FORM] += form_gain * seen.pull
            row[own + LEVEL_VARIANCE] -= level_gain * level_gain * seen.information
            row[own + LEVEL_VARIANCE] += FILTERS[index].drift_a_match
            row[own + COVARIANCE] -= level_gain * form_gain * seen.information
            row[own + FORM_VARIANCE] -= form_gain * form_gain * seen.information


@lean_step
def _update_effects(shared: Floats, own: int, count: int, field: Field) -> None:
    if field[0].features[AT_HOME]:
        _update_effect(shared, own + HOME_EFFECT, field[0].pull, field[0].information)
    pull = information = 0.0
    for at in range(count):
        size = field[at].features[SIZE]
        pull += size * field[at].pull
        information += size * size * field[at].information
    if information:
        _update_effect(shared, own + SIZE_EFFECT, pull, information)


@lean_step
def _update_effect(shared: Floats, effect: int, pull: float, information: float) -> None:
    """Update an effect, and its variance, which follows it."""
    variance = shared[effect + 1] / (1 + shared[effect + 1] * information)
    shared[effect] += variance * pull
    shared[effect + 1] = variance + EFFECT_DRIFT
