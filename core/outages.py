"""Telling a service that is out of order from a fault of our own."""

import errno
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError

from core.messages import Message
from core.messages import gettext as _

logger = logging.getLogger(__name__)

CANNOT_WRITE = _("The data directory cannot be written. Its disk may be full or read-only.")
DISK_FULL = _("There is no room left on the disk.")
BUSY = _("The database is busy.")
NO_ANSWER = _("The database is not available.")

SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_CANTOPEN: CANNOT_WRITE,
    sqlite3.SQLITE_FULL: CANNOT_WRITE,
    sqlite3.SQLITE_IOERR: CANNOT_WRITE,
    sqlite3.SQLITE_READONLY: CANNOT_WRITE,
}
PRIMARY_CODE = 0xFF
POSTGRESQL_DISK_FULL = "53100"
# The disk, the user's share of it, or the size that a file may have.
NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


def database_outage(error: BaseException | None) -> Message | None:
    """Say what is wrong with the database or the disk, if the error is one that may pass."""
    if isinstance(error, OSError):
        return DISK_FULL if _is_lack_of_room(error) else None
    cause = error.__cause__ if isinstance(error, OperationalError) else error
    if isinstance(cause, sqlite3.Error):  # SQLite calls a mistake in a query operational too.
        return SQLITE_OUTAGES.get(getattr(cause, "sqlite_errorcode", 0) & PRIMARY_CODE)
    if getattr(cause, "sqlstate", None) == POSTGRESQL_DISK_FULL:
        return DISK_FULL
    return NO_ANSWER if isinstance(error, OperationalError) else None


def _is_lack_of_room(error: OSError) -> bool:
    # `tempfile` tries to write in each directory that it knows, and has only words for failing.
    return error.errno in NO_ROOM or "No usable temporary directory" in str(error.strerror)


class CircuitBreaker:
    """Leaves a service alone for a while after it fails, so that requests do not each wait."""

    SECONDS = 5

    def __init__(self, service: str) -> None:
        self._service = service
        self._open_until = 0.0

    @property
    def is_closed(self) -> bool:
        return time.monotonic() >= self._open_until

    @contextmanager
    def opened_by(self, failure: type[Exception]) -> Iterator[None]:
        try:
            yield
        except failure as error:
            self._open_until = time.monotonic() + self.SECONDS
            logger.warning("%s cannot be reached: %s", self._service, error)
