"""TrueSkill's inference: what a finishing order says about each side's performance.

Sides stand in a chain, by place, and each neighbouring pair either won and lost or drew. The
answer for a side is a `pull` on its mean and `information` against its variance, both per unit of
variance, so that its players can share them.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.compiled import lean_step
from ratings.systems.gaussian import draw_correction, win_correction

# A message is a precision and a precision-weighted mean, from the neighbour above or below.
_MESSAGES = ["above_precision", "above_mean", "below_precision", "below_mean"]
_NUMBERS = ["skill", "variance", "draw_room", "pull", "information", *_MESSAGES]
LINK = np.dtype(
    [(name, np.int64) for name in ("side", "place", "order")]
    + [(name, np.float64) for name in _NUMBERS]
)
Chain = NDArray[Any]
Link = Any

MOST_SWEEPS = 200
TOLERANCE = 1e-6


@lean_step
def solve_pair(chain: Chain) -> None:
    """Solve a chain of two sides, in closed form."""
    winner = 0 if chain[0].place <= chain[1].place else 1
    upper, lower = chain[winner], chain[1 - winner]
    variance = upper.variance + lower.variance
    v, w = _correction(upper, lower, upper.skill - lower.skill, variance)
    upper.pull, lower.pull = v, -v
    upper.information = lower.information = w


@lean_step
def pass_messages(chain: Chain, count: int) -> None:
    """Expectation propagation down and up the chain, until it settles."""
    _put_in_order(chain, count)
    for _ in range(MOST_SWEEPS):
        change = 0.0
        for step in range(2 * count - 4):
            position = min(step, 2 * count - 4 - step)
            upper, lower = chain[chain[position].order], chain[chain[position + 1].order]
            change = max(change, _exchange(upper, lower))
        if change < TOLERANCE:
            break
    for position in range(count):
        link = chain[position]
        precision = link.above_precision + link.below_precision
        damping = 1 + precision * link.variance
        link.pull = (link.above_mean + link.below_mean - precision * link.skill) / damping
        link.information = precision / damping
    _share_among_twins(chain, count)


@lean_step
def _correction(upper: Link, lower: Link, lead: float, variance: float) -> tuple[float, float]:
    scale = 1 / math.sqrt(variance)
    margin = math.sqrt(upper.draw_room + lower.draw_room) * scale
    if upper.place == lower.place:
        v, w = draw_correction(lead * scale, margin)
    else:
        v, w = win_correction(lead * scale, margin)
    return v * scale, w / variance


@lean_step
def _exchange(upper: Link, lower: Link) -> float:
    """Renew the messages between two neighbours, and say how far they moved."""
    upper_variance = upper.variance / (1 + upper.variance * upper.above_precision)
    lower_variance = lower.variance / (1 + lower.variance * lower.below_precision)
    upper_mean = upper_variance * (upper.skill / upper.variance + upper.above_mean)
    lower_mean = lower_variance * (lower.skill / lower.variance + lower.below_mean)
    variance = upper_variance + lower_variance
    pull, information = _correction(upper, lower, upper_mean - lower_mean, variance)
    unexplained = max(1 - information * variance, 0.0)
    upper_gain = 1 / (unexplained + information * lower_variance)
    lower_gain = 1 / (unexplained + information * upper_variance)
    change = abs(pull - upper.pull) * math.sqrt(variance)
    change += abs(information - upper.information) * variance
    upper.pull, upper.information = pull, information
    upper.below_precision = information * upper_gain
    upper.below_mean = (information * upper_mean + pull) * upper_gain
    lower.above_precision = information * lower_gain
    lower.above_mean = (information * lower_mean - pull) * lower_gain
    return change


@lean_step
def _precedes(link: Link, other: Link) -> bool:
    """Order two sides. Tied ones go by strength, so that the order of typing plays no part."""
    if link.place != other.place:
        return link.place < other.place
    if link.skill != other.skill:
        return link.skill > other.skill
    if link.variance != other.variance:
        return link.variance < other.variance
    return link.draw_room < other.draw_room


@lean_step
def _put_in_order(chain: Chain, count: int) -> None:
    """Clear the messages, and make `chain[n].order` the index of the nth side, by insertion."""
    for index in range(count):
        link = chain[index]
        link.above_precision = link.above_mean = link.below_precision = link.below_mean = 0.0
        link.pull = link.information = 0.0
        position = index
        while position and _precedes(link, chain[chain[position - 1].order]):
            chain[position].order = chain[position - 1].order
            position -= 1
        chain[position].order = index


@lean_step
def _share_among_twins(chain: Chain, count: int) -> None:
    """Give the same answer to sides that differ in nothing but their spot in the chain."""
    start = 0
    pull = information = 0.0
    for end in range(1, count + 1):
        link = chain[chain[end - 1].order]
        pull, information = pull + link.pull, information + link.information
        if end == count or _precedes(link, chain[chain[end].order]):
            for position in range(start, end):
                twin = chain[chain[position].order]
                twin.pull, twin.information = pull / (end - start), information / (end - start)
            start, pull, information = end, 0.0, 0.0
