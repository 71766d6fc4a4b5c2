"""The players on offer, and how strong any side made of them would be."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ratings.matchmaking.rules.quality import MatchQuality
from ratings.systems import Predictor, RatedSide, RatingState, Strengths, are_too_few
from ratings.systems.history import Floats, Integers
from ratings.systems.state import MATCHES
from ratings.systems.strengths import MEAN, VARIANCE

Sides = tuple[tuple[int, ...], ...]


class Pool(NamedTuple):
    alone: Strengths  # A row a player.
    sums_players: bool
    size_worth: float  # As in `Advantages`.
    played: Floats  # How many matches each has played.
    has_start: np.ndarray  # Whether each was given a starting rating.

    @classmethod
    def of(
        cls, system: Predictor, state: RatingState, time: float, has_start: ArrayLike = True
    ) -> "Pool":
        everyone = [RatedSide([row]) for row in range(len(state.players))]
        alone, worth = system.strengths(state, everyone, time), system.advantages(state.shared)
        played, has_start = np.broadcast_arrays(state.players[:, MATCHES], has_start)
        return cls(alone, system.sums_players, worth.size, played, has_start)

    @property
    def size(self) -> int:
        return len(self.alone.table)

    def tables(self, teams: Integers) -> Floats:
        """Make a row of `Strengths` for each team, whose players run along the last axis."""
        table = self.alone.table[teams].sum(axis=-2)
        if not self.sums_players:
            table /= teams.shape[-1]
            table[..., VARIANCE] /= teams.shape[-1]
        table[..., MEAN] += self.size_worth * np.log(teams.shape[-1])
        return table

    def strengths(self, sides: Sequence[Sequence[int]]) -> Strengths:
        table = np.array([self.tables(np.array(side)) for side in sides])
        return Strengths(table, self.alone.curve)

    def verdict(self, sides: Sequence[Sequence[int]]) -> MatchQuality:
        rows = [player for side in sides for player in side]
        verdict = MatchQuality.on(self.strengths(sides))
        if verdict.is_uneven and len(set(map(len, sides))) > 1:
            return verdict  # It takes no history to see that one side is outnumbered.
        return replace(verdict, is_a_guess=are_too_few(self.played[rows], self.has_start[rows]))
