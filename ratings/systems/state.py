"""What a system knows between matches, and what it leaves behind as it rates them."""

from typing import NamedTuple

from ratings.systems.history import Floats

# Every system's rows open with these columns.
MATCHES, LAST_PLAYED = range(2)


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
