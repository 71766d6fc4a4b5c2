"""Pools of players with chosen or random skills."""

import numpy as np

from ratings.matchmaking.rules.pool import Pool
from ratings.systems import Start, TrueSkill


def pool_of(means, sigma=1.0, system=None):
    system = system or TrueSkill()
    starts = [Start(elo=60 * mean, mu=mean, sigma=sigma) for mean in means]
    return Pool.of(system, system.start(starts), 0.0)


def random_pool(size, seed, system=None):
    return pool_of(np.random.default_rng(seed).normal(25, 5, size).tolist(), system=system)
