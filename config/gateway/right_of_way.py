"""Letting a scorer's request run while visitors' pages, polls and downloads stand still.

Python runs one thread at a time, and a thread gives up its turn at every call to the database. So
a result that takes 20 ms alone takes seconds beside a few threads that never stop.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

# The longest that the others stand still. They earn it back second by second, so that a stream of
# results, or one long request, leaves them at least half of the time.
MOST_SECONDS_OF_WAY = 0.5


class RightOfWay:
    def __init__(self) -> None:
        self._takers = 0
        self._credit, self._counted_at = MOST_SECONDS_OF_WAY, time.monotonic()
        self._changed = threading.Condition()

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._add_takers(1)
        try:
            yield
        finally:
            self._add_takers(-1)

    @contextmanager
    def yielded(self) -> Iterator[None]:
        """Wait before each of the block's queries, while another thread has the way."""
        with connection.execute_wrapper(self._wait_first):
            yield

    def _wait_first(self, execute: Callable[..., Any], *arguments: Any) -> Any:
        # A transaction may hold the very lock that the other thread needs.
        if self._takers and not connection.in_atomic_block:
            with self._changed:
                while self._takers and (left := self._seconds_left()):
                    self._changed.wait(left)
        return execute(*arguments)

    def _add_takers(self, count: int) -> None:
        with self._changed:
            self._seconds_left()
            self._takers += count
            self._changed.notify_all()

    def _seconds_left(self) -> float:
        """Bring the credit up to date, and return it."""
        now = time.monotonic()
        earned = (now - self._counted_at) * (-1 if self._takers else 1)
        self._credit = min(max(self._credit + earned, 0), MOST_SECONDS_OF_WAY)
        self._counted_at = now
        return self._credit
