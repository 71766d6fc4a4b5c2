"""Reading with several queries what must be seen as it stood at one moment."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import transaction


@contextmanager
def read_transaction() -> Iterator[None]:
    """Open a read-only transaction. It sees no later commit, and keeps no writer waiting."""
    connection: Any = transaction.get_connection()
    with ExitStack() as stack:
        if connection.in_atomic_block:
            pass
        elif connection.vendor == "postgresql":
            stack.enter_context(transaction.atomic())
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        else:
            # The site's own mode takes SQLite's one write lock as a transaction begins.
            connection.close_if_health_check_failed()
            connection.ensure_connection()
            usual_mode, connection.transaction_mode = connection.transaction_mode, "DEFERRED"
            try:
                stack.enter_context(transaction.atomic())
            finally:
                connection.transaction_mode = usual_mode
        yield
