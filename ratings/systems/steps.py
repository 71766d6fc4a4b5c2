"""Compiled steps that the systems' kernels share."""

import math
from typing import Any

import numpy as np

from core.compiled import lean_step
from ratings.systems.history import Floats, History
from ratings.systems.state import LAST_PLAYED, MATCHES, RatingState, Trace

# A running total, and the rounding error that it has lost.
Sum = tuple[float, float]
NOTHING = (0.0, 0.0)


@lean_step
def _index(position: Any) -> Any:
    """Make an index unsigned, which spares each use of it a check for a negative."""
    return np.uint32(position)


@lean_step
def sides_of(history: History, match: int) -> range:
    return range(_index(history.first_side[match]), _index(history.first_side[match + 1]))


@lean_step
def participants_of(history: History, side: int) -> range:
    first = history.first_participant
    return range(_index(first[side]), _index(first[side + 1]))


@lean_step
def participant(history: History, at: int) -> tuple[int, float]:
    """Return a player's row, and their weight."""
    return _index(history.player[at]), history.weight[at]


@lean_step
def add(running: Sum, term: float) -> Sum:
    """Add a term by Knuth's two-sum. Keeping the error makes a total the same in any order."""
    rounded = running[0] + term
    taken = rounded - running[0]
    return rounded, running[1] + ((running[0] - (rounded - taken)) + (term - taken))


@lean_step
def total(running: Sum) -> float:
    return running[0] + running[1]


@lean_step
def logistic(x: float) -> float:
    return 1 / (1 + math.exp(-x))


@lean_step
def outcome(place: int, other_place: int) -> float:
    """Return 1 for a win, a half for a draw and 0 for a loss."""
    return 0.5 if place == other_place else 1.0 if place < other_place else 0.0


@lean_step
def winning_margin(result: float, lead_in_score: float) -> float:
    """Return the lead in score, or NaN where there is none or the places overrule it."""
    agrees = lead_in_score == 0 if result == 0.5 else lead_in_score * (result - 0.5) > 0
    return lead_in_score if agrees else math.nan


@lean_step
def days_away(players: Floats, player: int, time: float) -> float:
    """Move a player's clock on to `time`, and give the days that have passed."""
    away = max(time - players[player, LAST_PLAYED], 0.0) if players[player, MATCHES] else 0.0
    players[player, LAST_PLAYED] = time
    return away


@lean_step
def note_before(trace: Trace, state: RatingState, match: int) -> None:
    if len(trace.shared):
        for column in range(trace.shared.shape[1]):
            trace.shared[match, column] = state.shared[column]


@lean_step
def note_after(trace: Trace, state: RatingState, history: History, match: int) -> None:
    if len(trace.after):
        first = history.first_participant[history.first_side[match]]
        last = history.first_participant[history.first_side[match + 1]]
        for at in range(_index(first), _index(last)):
            player = _index(history.player[at])
            for column in range(trace.after.shape[1]):
                trace.after[at, column] = state.players[player, column]
