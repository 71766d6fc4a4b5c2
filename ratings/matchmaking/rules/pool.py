"""The players on offer, and how strong any side made of them would be."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ratings.systems import RatedSide, RatingState, Strengths, System
from ratings.systems.history import Floats, Integers
from ratings.systems.strengths import VARIANCE

Sides = tuple[tuple[int, ...], ...]


class Pool(NamedTuple):
    alone: Strengths  # A row a player.
    sums_players: bool

    @classmethod
    def of(cls, system: System, state: RatingState, time: float) -> "Pool":
        everyone = [RatedSide([row]) for row in range(len(state.players))]
        return cls(system.strengths(state, everyone, time), system.sums_players)

    @property
    def size(self) -> int:
        return len(self.alone.table)

    def tables(self, teams: Integers) -> Floats:
        """Make a row of `Strengths` for each team, whose players run along the last axis."""
        table = self.alone.table[teams].sum(axis=-2)
        if not self.sums_players:
            table /= teams.shape[-1]
            table[..., VARIANCE] /= teams.shape[-1]
        return table

    def strengths(self, sides: Sequence[Sequence[int]]) -> Strengths:
        table = np.array([self.tables(np.array(side)) for side in sides])
        return Strengths(table, self.alone.curve)
