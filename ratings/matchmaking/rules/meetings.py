"""Which pairs of players a match brings together."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, count, product

import numpy as np

from ratings.matchmaking.rules.pool import Sides
from ratings.snapshots.rules.curves import Entries, PlayerOutcome
from ratings.systems.history import Floats

Pair = tuple[int, int]  # The lower number first.


def partners_in(sides: Sides) -> Iterator[Pair]:
    for side in sides:
        yield from combinations(sorted(side), 2)


def opponents_in(sides: Sides) -> Iterator[Pair]:
    for one, other in combinations(sides, 2):
        yield from ((min(pair), max(pair)) for pair in product(one, other))


def last_meetings(curves: Sequence[Entries]) -> tuple[Floats, Floats]:
    """Tabulate, by `Pair`, when each two were last partners, and opponents. Never is -inf."""
    match, side, time, outcome = (
        np.concatenate([curve[name] for curve in curves])
        for name in ("match", "side", "time", "outcome")
    )
    owner = np.repeat(np.arange(len(curves)), [len(curve) for curve in curves])
    played = np.flatnonzero(outcome > PlayerOutcome.SAT_OUT)
    # This puts those who shared a match next to each other, the lower number first.
    order = played[match[played].argsort(kind="stable")]
    last = np.full((2, len(curves), len(curves)), -np.inf)
    for gap in count(1):
        met = np.flatnonzero(match[order[:-gap]] == match[order[gap:]])
        if not len(met):
            break
        one, other = order[met], order[met + gap]
        opposed = (side[one] != side[other]).astype(np.int64)
        np.maximum.at(last, (opposed, owner[one], owner[other]), time[one])
    return last[0], last[1]


def square(size: int, values: Mapping[Pair, float]) -> Floats:
    table = np.zeros((size, size))
    for (one, other), value in values.items():
        table[one, other] = table[other, one] = value
    return table
