"""Limits on what all the requests of one process may hold together."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from core.messages import Text

# A client is dropped when it takes longer than this to send or to read one piece.
SECONDS_FOR_A_PIECE = 60
PIECE_BYTES = 64 * 1024


class AtCapacity(Exception):
    """The request is to be sent again later. The message says why."""


class Capacity:
    """An amount, such as bytes on the disk, that requests share. For the event loop alone."""

    def __init__(self, most: int, when_full: Text) -> None:
        self.most, self.when_full, self.used = most, when_full, 0

    @contextmanager
    def share(self) -> Iterator[Callable[[int], None]]:
        """Give a function that takes some of the amount until the block ends."""
        held = 0

        def take(amount: int) -> None:
            nonlocal held
            if self.used + amount > self.most:
                raise AtCapacity(self.when_full)
            self.used += amount
            held += amount

        try:
            yield take
        finally:
            self.used -= held
