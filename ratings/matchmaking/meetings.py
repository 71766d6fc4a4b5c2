"""Which pairs of players a match brings together."""

from collections.abc import Iterator, Mapping
from itertools import combinations, product

import numpy as np

from ratings.matchmaking.pool import Sides
from ratings.systems.history import Floats

Pair = tuple[int, int]  # The lower number first.


def partners_in(sides: Sides) -> Iterator[Pair]:
    for side in sides:
        yield from combinations(sorted(side), 2)


def opponents_in(sides: Sides) -> Iterator[Pair]:
    for one, other in combinations(sides, 2):
        yield from ((min(pair), max(pair)) for pair in product(one, other))


def square(size: int, values: Mapping[Pair, float]) -> Floats:
    table = np.zeros((size, size))
    for (one, other), value in values.items():
        table[one, other] = table[other, one] = value
    return table
