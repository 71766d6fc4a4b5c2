"""A history with all else that a replay needs: starting ratings, and the seasons' fresh starts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ratings.lab.rules.scoring import Duels
from ratings.systems.base import Predictor
from ratings.systems.history import Floats, History
from ratings.systems.state import RatingState, Start
from ratings.systems.strengths import Strengths


class SeasonStart(NamedTuple):
    time: float
    keep: float


class Timeline(NamedTuple):
    history: History
    starts: Sequence[Start]
    seasons: Sequence[SeasonStart] = ()

    def between(self, start: int, stop: int) -> "Timeline":
        return self._replace(history=self.history.between(start, stop))

    def count_before(self, time: float) -> int:
        """Return how many matches were played before `time`."""
        return int(np.searchsorted(self.history.time, time))

    def forecast(self, system: Predictor, duels: Duels) -> Floats:
        """Return each duel's expected score, from the matches before it alone."""
        return duels.expected(self.replay(system)[1])

    def replay(self, system: Predictor) -> tuple[RatingState, Strengths]:
        """Return the state at the end, and how strong each side was before its match."""
        state, done, sides = system.start(self.starts), 0, []
        for season in self.seasons:
            stop = self.count_before(season.time)
            sides.append(
                system.rate(state, self.history.between(done, stop), keep_rows=False).sides
            )
            state, done = system.softened(state, self.starts, season.keep), stop
        rest = self.history.between(done, self.history.matches)
        sides.append(system.rate(state, rest, keep_rows=False).sides)
        return state, Strengths(np.concatenate(sides), system.curve)
