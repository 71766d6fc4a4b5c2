"""The blend: a forecaster that needs no tuning, because it learns which of its filters to trust.

A side's strength is a weighted sum of its features: see `blend_filters.py`. The weights come from
online logistic regression, which keeps a normal belief about them and updates it after each match.
The sum is taken for each side alone, so a match, a suggestion and title odds all agree.
"""

import math
from dataclasses import dataclass

import numpy as np

from core.compiled import lean, lean_step
from core.messages import pgettext
from ratings.systems import blend_filters as filters
from ratings.systems.base import Predictor
from ratings.systems.blend_filters import COUNT, FEATURES, SIDE_NOISE, Field
from ratings.systems.history import Floats, History
from ratings.systems.margin import ELO_POINTS_A_LOGIT
from ratings.systems.state import Advantages, RatingState, Start, Trace
from ratings.systems.steps import logistic, note_after, note_before, outcome
from ratings.systems.strengths import DRAW_ROOM, LOGISTIC_VARIANCE, MEAN, NOISE, VARIANCE, Curve
from ratings.systems.trueskill import TrueSkill

# The shared values open with the `Advantages`, and the filters' own follow. EVENNESS is how many
# of the matches would have been drawn at a draw rate of 1.
HOME_WORTH, SIZE_WORTH = range(filters.FIRST)
DRAWS = filters.FIRST + len(filters.FIRST_SHARED)
EVENNESS, WEIGHTS = DRAWS + 1, DRAWS + 2
COVARIANCES = WEIGHTS + FEATURES

FIRST_WEIGHTS = (*(each.first_weight for each in filters.FILTERS), 0.0, 0.0)
FIRST_WEIGHT_VARIANCES = (*[0.08] * COUNT, 0.01, 0.05)
WEIGHT_DRIFT = 1e-6

# The draw rate starts from this many even matches without one, and forgets over a thousand.
FIRST_EVENNESS, DRAWS_KEPT = 5.0, 0.999
# Beyond this, the logistic curve would leave an outsider less than no chance to win.
MOST_DRAW_RATE = 0.5

# About 1,500 Elo points. A starting rating beyond it is a slip, and must not upset the weights.
MOST_FIRST_LEVEL = 5.0

LOGISTIC_DEVIATION = math.sqrt(LOGISTIC_VARIANCE)


@dataclass(frozen=True)
class Blend(Predictor):
    key = "blend"
    label = pgettext("rating system", "Blend")
    columns = filters.COLUMNS

    # It has no settings. These are Elo's and TrueSkill's, by which starting ratings are read.
    first_elo: float = 1500
    first_mu: float = TrueSkill.mu
    beta: float = TrueSkill.beta

    @property
    def traced_columns(self) -> int:
        return filters.column_of(0)

    @property
    def traced_shared(self) -> int:
        return filters.FIRST

    def advantages(self, shared: Floats) -> Advantages:
        return Advantages(float(shared[HOME_WORTH]), float(shared[SIZE_WORTH]))

    @property
    def curve(self) -> Curve:
        return Curve(normal=False, draw_rate=0.0)

    def _first_row(self, start: Start) -> list[float]:
        level = 0.0
        if start.elo is not None:
            level = (start.elo - self.first_elo) / ELO_POINTS_A_LOGIT / filters.LOGITS_A_UNIT
        elif start.mu is not None:
            level = (start.mu - self.first_mu) / self.beta / math.sqrt(2)
        return filters.first_row(min(max(level, -MOST_FIRST_LEVEL), MOST_FIRST_LEVEL))

    def _first_shared(self) -> Floats:
        covariances = np.diag(FIRST_WEIGHT_VARIANCES).ravel()
        shared = np.array(
            [0, 0, *filters.FIRST_SHARED, 0, FIRST_EVENNESS, *FIRST_WEIGHTS, *covariances]
        )
        _note_advantages(shared)
        return shared

    def _earned_columns(self) -> list[int]:
        return list(range(filters.column_of(0), self.columns))

    def _assess(self, state: RatingState, history: History, sides: Floats) -> None:
        _assess(state, history, 0, sides, _field_for(history))

    def _rate(self, state: RatingState, history: History, trace: Trace) -> None:
        _rate(state, history, trace, _field_for(history), np.empty((3, FEATURES)))


def _field_for(history: History) -> Field:
    return np.zeros(history.side_counts.max(initial=0), filters.SIDE)


@lean
def _rate(state: RatingState, history: History, trace: Trace, field: Field, spare: Floats) -> None:
    for match in range(len(history.time)):
        note_before(trace, state, match)
        count = _assess(state, history, match, trace.sides, field)
        if count > 1:
            _weigh_result(state.shared, history, history.first_side[match], count, trace, field)
            _update_weights(state.shared, count, field, spare)
            filters.update(state.players, state.shared, history, match, field)
            _note_advantages(state.shared)
        note_after(trace, state, history, match)


@lean
def _assess(state: RatingState, history: History, match: int, sides: Floats, field: Field) -> int:
    shared, first = state.shared, history.first_side[match]
    count = filters.assess(state.players, shared, history, match, field)
    trust = 0.0  # In a game of pure luck it tends to 0, and so does all doubt about skill.
    for index in range(COUNT):
        trust += shared[WEIGHTS + index] / LOGISTIC_DEVIATION
    for at in range(count):
        logits = 0.0
        for index in range(FEATURES):
            logits += shared[WEIGHTS + index] * field[at].features[index]
        sides[first + at, MEAN] = logits / LOGISTIC_DEVIATION
        sides[first + at, VARIANCE] = trust * trust * field[at].doubt
        sides[first + at, NOISE] = SIDE_NOISE
        sides[first + at, DRAW_ROOM] = min(shared[DRAWS] / shared[EVENNESS], MOST_DRAW_RATE) / 2
    return count


@lean_step
def _weigh_result(
    shared: Floats, history: History, first: int, count: int, trace: Trace, field: Field
) -> None:
    """Fill in the slope and curvature of the result's log likelihood, by each side's logits."""
    for at in range(count):
        side, own = field[at], trace.sides[first + at]
        side.pull = side.information = 0.0
        for earlier in range(at):
            other, theirs = field[earlier], trace.sides[first + earlier]
            slope = 1 / math.sqrt(own[VARIANCE] + theirs[VARIANCE] + 2 * SIDE_NOISE)
            expected = logistic(slope * LOGISTIC_DEVIATION * (own[MEAN] - theirs[MEAN]))
            result = outcome(history.place[first + at], history.place[first + earlier])
            pull = 2 / count * slope * (result - expected)
            # At a great upset the curvature vanishes, and Newton's step would overshoot.
            curvature = max(expected * (1 - expected), (result - expected) ** 2 / 4)
            information = 2 / count * slope * slope * curvature
            side.pull += pull
            other.pull -= pull
            side.information += information
            other.information += information
            # Those who share a place in a race have mostly failed to finish, which is no draw.
            if count == 2:
                shared[DRAWS] = DRAWS_KEPT * shared[DRAWS] + (result == 0.5)
                shared[EVENNESS] = DRAWS_KEPT * shared[EVENNESS] + 4 * expected * (1 - expected)


@lean_step
def _update_weights(shared: Floats, count: int, field: Field, spare: Floats) -> None:
    """Take one Newton step. The curvature is taken side by side, about the match's centre."""
    gradient, centre, moved = spare[0], spare[1], spare[2]
    for index in range(FEATURES):
        gradient[index] = centre[index] = 0.0
        for at in range(count):
            gradient[index] += field[at].pull * field[at].features[index]
            centre[index] += field[at].features[index] / count
    for at in range(count):
        features, spread = field[at].features, 0.0
        for row in range(FEATURES):
            moved[row] = 0.0
            for column in range(FEATURES):
                moved[row] += shared[_cell(row, column)] * (features[column] - centre[column])
            spread += moved[row] * (features[row] - centre[row])
        information = field[at].information * count / (count - 1)
        gain = information / (1 + information * spread)
        for row in range(FEATURES):
            for column in range(FEATURES):
                shared[_cell(row, column)] -= gain * (moved[row] * moved[column])
    for row in range(FEATURES):
        for column in range(FEATURES):
            shared[WEIGHTS + row] += shared[_cell(row, column)] * gradient[column]
        shared[_cell(row, row)] += WEIGHT_DRIFT


@lean_step
def _note_advantages(shared: Floats) -> None:
    home, size = shared[WEIGHTS + filters.AT_HOME], shared[WEIGHTS + filters.SIZE]
    for index in range(COUNT):
        own = filters.EFFECTS + 4 * index
        home += shared[WEIGHTS + index] * shared[own + filters.HOME_EFFECT]
        size += shared[WEIGHTS + index] * shared[own + filters.SIZE_EFFECT]
    shared[HOME_WORTH], shared[SIZE_WORTH] = home / LOGISTIC_DEVIATION, size / LOGISTIC_DEVIATION


@lean_step
def _cell(row: int, column: int) -> int:
    return COVARIANCES + FEATURES * row + column
