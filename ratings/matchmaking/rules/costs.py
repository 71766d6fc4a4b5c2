"""What makes one match a worse choice than another: low quality, and the same faces again."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from ratings.matchmaking.rules.pool import Pool
from ratings.systems.history import Floats, Integers
from ratings.systems.strengths import MEAN, NOISE, VARIANCE, match_quality

EMPTY = -1  # The last seat of a table that is one short.

# Without a floor, someone far better than the rest would get the same opponent all night.
QUALITY_FLOOR = 0.05


@dataclass(frozen=True)
class Costs:
    """`partnered` and `opposed` are square tables of what it costs to repeat each pairing.

    A cost of 1 is as bad as a fall in quality from 90% to 30%.
    """

    pool: Pool
    partnered: Floats
    opposed: Floats

    def of(self, matches: Integers) -> Floats:
        """Return the cost of each of many matches, given as players by match, side and seat."""
        _, sides, team_size = matches.shape
        facing = matches[:, _pairs(sides)]
        table = self.pool.tables(facing)
        quality = match_quality(table[..., MEAN], table[..., VARIANCE], table[..., NOISE])
        repeats = self.opposed[facing[:, :, 0, :, None], facing[:, :, 1, None, :]].mean(axis=(2, 3))
        is_seated = facing[:, :, 1, 0] != EMPTY
        costs = ((repeats - np.log(quality + QUALITY_FLOOR)) * is_seated).sum(1) / is_seated.sum(1)
        if team_size > 1:
            partners = matches[:, :, _pairs(team_size)]
            costs += self.partnered[partners[..., 0], partners[..., 1]].mean(axis=(1, 2))
        return costs


@cache
def _pairs(count: int) -> Integers:
    return np.array(list(combinations(range(count), 2)))
