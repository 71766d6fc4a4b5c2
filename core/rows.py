"""Checks on one row, which say no in Tiltyard's own way."""

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db.models import Model

from core.errors import Conflict, Refusal


def validate(row: Model) -> None:
    try:
        row.full_clean()
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        raise Refusal(messages[0], field=field) from error


def refresh(row: Model) -> None:
    """Read a row again, which someone may have changed or deleted since it was loaded."""
    try:
        row.refresh_from_db()
    except ObjectDoesNotExist:
        raise Conflict(f"That {row._meta.verbose_name} has just been removed.") from None
