"""Naming courts, and choosing among them."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.moments import ClockField
from leagues.models import Court
from leagues.models.courts import MAX_COURT_LENGTH
from leagues.services.courts import MAX_COURTS, TOO_MANY_COURTS


class CourtsField(forms.CharField):
    """Names parted by commas, or just how many there are. A number takes the `known` ones first."""

    known: Sequence[str] = ()

    def __init__(self, *, required: bool = False) -> None:
        help_text = _("How many, or their names: Table 1, Table 2, Stage.")
        super().__init__(label=_("Courts or tables"), required=required, help_text=help_text)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        typed = super().clean(value)
        if not re.fullmatch(r"\d{1,9}", typed):
            return [name for name in typed.split(",") if name.strip()]
        if int(typed) > MAX_COURTS:
            raise forms.ValidationError(str(TOO_MANY_COURTS))
        numbers = range(len(self.known) + 1, len(self.known) + int(typed) + 1)
        new = [_("Court %(number)s") % {"number": number} for number in numbers]
        return list(dict.fromkeys([*self.known, *new]))[: int(typed)]


class CourtChoiceField(forms.TypedChoiceField):
    """One of some courts, by its name. It may be left empty if there is a `blank` label."""

    def __init__(self, courts: Sequence[Court], blank: Any = None) -> None:
        by_name = {court.name: court for court in courts}
        choices = [("", blank)] * bool(blank) + [(name, name) for name in by_name]
        super().__init__(
            label=_("Court or table"),
            choices=choices,
            coerce=by_name.__getitem__,
            empty_value=None,
            required=not blank,
            error_messages={"invalid_choice": _("Choose one of the courts.")},
        )


class CourtsForm(forms.Form):
    courts = CourtsField()


class CourtSettingsForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_COURT_LENGTH)
    opens_at = ClockField(label=_("Opens"), required=False)
    closes_at = ClockField(label=_("Closes"), required=False)
    is_closed = forms.BooleanField(
        label=_("Out of use"),
        required=False,
        help_text=_("Nothing is planned on it or called to it until you open it again."),
    )
