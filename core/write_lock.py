"""Sharing SQLite's one write lock during work that writes without a break."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

SECONDS_AT_A_STRETCH = 0.5
# A waiting writer does not queue. It looks for the lock every tenth of a second.
SECONDS_OF_PAUSE = 0.12


@contextmanager
def pausing_for_other_writers() -> Iterator[None]:
    """Leave the lock free now and then between transactions, for long enough to be noticed."""
    pause_due = time.monotonic() + SECONDS_AT_A_STRETCH

    def pause_if_due(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        nonlocal pause_due
        # Only on SQLite does Django begin a transaction with a statement.
        if sql.startswith("BEGIN") and time.monotonic() >= pause_due:
            time.sleep(SECONDS_OF_PAUSE)
            pause_due = time.monotonic() + SECONDS_AT_A_STRETCH
        return execute(sql, *arguments)

    with connection.execute_wrapper(pause_if_due):
        yield
