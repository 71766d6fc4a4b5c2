"""Form fields for a date and time as the local clocks show it."""

from datetime import date, datetime, timedelta, tzinfo
from datetime import timezone as fixed_offset
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone
from django.utils.formats import time_format
from django.utils.translation import gettext as _

# Marks a time that was typed without an offset, while Django's own field reads it.
_NO_ZONE = fixed_offset(timedelta(0), "no zone")


def local_moment(clock: datetime, zone: tzinfo) -> datetime:
    """The moment at which the clocks show this time: the first, on the night that they go back."""
    first, second = (zone.utcoffset(clock.replace(tzinfo=None, fold=fold)) for fold in (0, 1))
    if first is not None and second is not None and first < second:
        raise forms.ValidationError(
            _("There was no %(time)s on that night, because the clocks went forward.")
            % {"time": time_format(clock)}
        )
    # Python holds a repeated time unequal to the same moment in any other zone. An offset is safe.
    return clock.replace(tzinfo=fixed_offset(first or timedelta(0)))


def _in_current_zone(typed: datetime | None) -> datetime | None:
    if typed is None or typed.tzinfo is not _NO_ZONE:
        return typed
    return local_moment(typed, timezone.get_current_timezone())


class LocalDateTimeField(forms.DateTimeField):
    """Takes a time that the clocks show twice, which Django's own field refuses."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(_NO_ZONE):
            typed = super().to_python(value)
        return _in_current_zone(typed)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    default_validators = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2999, 1, 1))]


class ClockField(forms.TimeField):
    widget = forms.TimeInput({"type": "time"}, "%H:%M")


class ClockSplitDateTimeField(forms.SplitDateTimeField):
    """Gives the time as typed, with no zone, for a form that learns the zone from another field."""

    def compress(self, data_list: Any) -> datetime | None:
        with timezone.override(_NO_ZONE):
            typed = super().compress(data_list)
        return typed.replace(tzinfo=None) if typed else None
