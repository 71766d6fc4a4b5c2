"""Adding a write of our own to the first transaction in which other code changes something."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db import connection, transaction

WRITE = re.compile(r'\s*(?:INSERT (?:OR \w+ )?INTO|UPDATE|DELETE FROM) "?(?P<table>\w+)')


class FirstWrite:
    """While `watching`, calls `write` just before the first write, and in the same transaction.

    If that transaction is rolled back, `write` is called again before the next. Writes to tables
    whose names start with one of `ignored` do not count.
    """

    def __init__(self, write: Callable[[], object], ignored: tuple[str, ...]) -> None:
        self._write, self._ignored = write, ignored
        self._is_committed = False

    @property
    def is_written(self) -> bool:
        """Whether `write` was called, and has not been rolled back.

        A rollback, of a savepoint too, drops the `on_commit` hooks that were added within it.
        """
        hooks = [hook for _, hook, _ in connection.run_on_commit]
        return self._is_committed or self._note_commit in hooks

    @contextmanager
    def watching(self) -> Iterator[None]:
        with connection.execute_wrapper(self._execute):
            yield

    def _execute(
        self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any
    ) -> Any:
        statement = partial(execute, sql, params, many, context)
        found = WRITE.match(sql)
        if not found or found["table"].startswith(self._ignored) or self.is_written:
            return statement()
        if connection.in_atomic_block:
            self._join_transaction()
            return statement()
        with transaction.atomic():
            self._join_transaction()
            result = statement()
            _fetch_early(context["cursor"])
            return result

    def _join_transaction(self) -> None:
        self._write()
        transaction.on_commit(self._note_commit)

    def _note_commit(self) -> None:
        self._is_committed = True


def _fetch_early(cursor: Any) -> None:
    """Fetch the rows of an `INSERT ... RETURNING` now, since SQLite cannot commit before."""
    if cursor.description:
        rows = iter(cursor.fetchall())
        cursor.fetchone, cursor.fetchall = partial(next, rows, None), partial(list, rows)
