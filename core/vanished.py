"""Recognising a change that failed because someone removed a row while it worked."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError

from core.errors import Conflict
from core.messages import Text
from core.messages import gettext as _

SOMETHING_REMOVED = _("Something that this change needs has just been removed. Nothing was saved.")
# PostgreSQL's and SQLite's codes for a foreign key to a row that is not there.
_FOREIGN_KEY_VIOLATIONS = ("23503", "SQLITE_CONSTRAINT_FOREIGNKEY")


class Vanished(Conflict):
    """A row was deleted while a change worked on it. It gets a page, since its form has gone."""

    def __init__(self, message: Text = SOMETHING_REMOVED) -> None:
        super().__init__(message)


def is_vanished_row(error: Exception) -> bool:
    if not isinstance(error, DatabaseError):
        return isinstance(error, ObjectDoesNotExist)
    cause = error.__cause__
    if cause is None:  # Django's own error, for a save of some fields that found no row.
        return type(error) is DatabaseError
    code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", None)
    return code in _FOREIGN_KEY_VIOLATIONS


@contextmanager
def vanished_rows_as_conflict() -> Iterator[None]:
    """Raise `Vanished` in place of the errors that a deleted row causes.

    Put it outside the transaction, since foreign keys are checked at the commit.
    """
    try:
        yield
    except (ObjectDoesNotExist, DatabaseError) as error:
        if is_vanished_row(error):
            raise Vanished from error
        raise
