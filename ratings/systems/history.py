"""Matches as flat arrays, in the order in which they are rated."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

SECONDS_A_DAY = 86_400
DAYS_A_YEAR = 365.25
# Weights are squared, so a smaller one would vanish.
LEAST_WEIGHT = 1e-4


def days(moment: datetime) -> float:
    """Convert a moment to days, as the rating systems count time."""
    return moment.timestamp() / SECONDS_A_DAY


class RatedSide(NamedTuple):
    """One side: its players' rows in the state and, once it has played, how it did."""

    players: Sequence[int]
    place: int = 1
    score: float | None = None
    weights: Sequence[float] | None = None
    points: float | None = None


class Game(NamedTuple):
    """One match, for building a short history by hand."""

    sides: Sequence[RatedSide]
    time: float = 0.0
    at_home: bool = False
    importance: float = 1.0


class History(NamedTuple):
    """Matches hold sides, and sides hold participants.

    Match `m` has the sides from `first_side[m]` up to `first_side[m + 1]`, and
    `first_participant` divides the participants among the sides in the same way.
    """

    time: Floats  # In days.
    at_home: NDArray[np.bool_]  # Whether the match's first side is.
    importance: Floats  # The weight of the match's tournament.
    first_side: Integers
    place: Integers
    score: Floats  # Higher is better, and NaN is none.
    points: Floats  # Likewise, of all the games in a series.
    first_participant: Integers
    player: Integers  # A row of the state.
    weight: Floats

    @classmethod
    def from_arrays(
        cls,
        *,
        time: ArrayLike,
        at_home: ArrayLike,
        importance: ArrayLike,
        side_counts: ArrayLike,
        place: ArrayLike,
        score: ArrayLike,
        player_counts: ArrayLike,
        player: ArrayLike,
        weight: ArrayLike,
        points: ArrayLike = np.nan,
    ) -> "History":
        """Copy columns into the exact types that the kernels are compiled for."""
        weights = np.array(weight, np.float64)
        return cls(
            time=np.array(time, np.float64),
            at_home=np.array(at_home, np.bool_),
            importance=np.array(importance, np.float64),
            first_side=_offsets(side_counts),
            place=np.array(place, np.int64),
            score=np.array(score, np.float64),
            points=np.full(np.shape(score), points, np.float64),
            first_participant=_offsets(player_counts),
            player=np.array(player, np.int64),
            weight=np.where(weights > 0, np.maximum(weights, LEAST_WEIGHT), 0.0),
        )

    @classmethod
    def of(cls, games: Iterable[Game]) -> "History":
        games = list(games)
        sides = [side for game in games for side in game.sides]
        return cls.from_arrays(
            time=[game.time for game in games],
            at_home=[game.at_home for game in games],
            importance=[game.importance for game in games],
            side_counts=[len(game.sides) for game in games],
            place=[side.place for side in sides],
            score=[np.nan if side.score is None else side.score for side in sides],
            points=[np.nan if side.points is None else side.points for side in sides],
            player_counts=[len(side.players) for side in sides],
            player=[player for side in sides for player in side.players],
            weight=[weight for side in sides for weight in _weights(side)],
        )

    @classmethod
    def of_everyone(cls, count: int, time: float) -> "History":
        """Return one match of one side, which holds every row of a state."""
        return cls.of([Game([RatedSide([])], time)])._replace(
            first_participant=_offsets([count]),
            player=np.arange(count, dtype=np.int64),
            weight=np.ones(count),
        )

    @property
    def matches(self) -> int:
        return len(self.time)

    @property
    def side_counts(self) -> Integers:
        return np.diff(self.first_side)

    @property
    def match_of_side(self) -> Integers:
        return np.repeat(np.arange(self.matches), self.side_counts)

    @property
    def side_of_participant(self) -> Integers:
        return np.repeat(np.arange(len(self.place)), np.diff(self.first_participant))

    @property
    def has_draw(self) -> bool:
        match = self.match_of_side
        places = self.place[np.lexsort((self.place, match))]
        return bool(np.any((np.diff(places) == 0) & (np.diff(match) == 0)))

    def between(self, start: int, stop: int) -> "History":
        """Return the matches from `start` up to `stop`."""
        first_side = self.first_side[start : stop + 1]
        sides = slice(first_side[0], first_side[-1])
        first_participant = self.first_participant[sides.start : sides.stop + 1]
        participants = slice(first_participant[0], first_participant[-1])
        return History(
            time=self.time[start:stop],
            at_home=self.at_home[start:stop],
            importance=self.importance[start:stop],
            first_side=first_side - sides.start,
            place=self.place[sides],
            score=self.score[sides],
            points=self.points[sides],
            first_participant=first_participant - participants.start,
            player=self.player[participants],
            weight=self.weight[participants],
        )


def _weights(side: RatedSide) -> Sequence[float]:
    return [1.0] * len(side.players) if side.weights is None else side.weights


def _offsets(counts: ArrayLike) -> Integers:
    return np.concatenate(([0], np.cumsum(counts, dtype=np.int64)))
