"""What a system knows between matches, and what it leaves behind as it rates them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ratings.systems.history import Floats

# Every system's rows open with these columns.
MATCHES, LAST_PLAYED = range(2)


FEW_MATCHES = 3


def are_too_few(played: ArrayLike, has_start: ArrayLike) -> bool:
    """Tell whether most of some players have too little history for a forecast to mean much."""
    return bool(np.mean(np.less(played, FEW_MATCHES) & ~np.asarray(has_start)) > 0.5)


class Advantages(NamedTuple):
    """What is added to a side's mean strength."""

    home: float = 0.0
    size: float = 0.0  # Times the logarithm of its number of players.


class Start(NamedTuple):
    """A starting rating. Whatever is left out takes the system's default."""

    elo: float | None = None
    mu: float | None = None
    sigma: float | None = None


class RatingState(NamedTuple):
    players: Floats  # A row a player.
    shared: Floats  # What is learned about the league itself.

    def copy(self) -> "RatingState":
        return RatingState(self.players.copy(), self.shared.copy())


class Trace(NamedTuple):
    """Everything that happened on the way through a history."""

    after: Floats  # A row a participant.
    shared: Floats  # A row a match, from before it.
    sides: Floats  # A row a side, from before its match: the table of a `Strengths`.


class Shown(NamedTuple):
    """Ratings as people see them. Players rank by `rating`; a band is drawn around `mean`."""

    rating: Floats
    mean: Floats
    deviation: Floats
