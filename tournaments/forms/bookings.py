"""Where and when a fixture is played."""

from datetime import date, datetime

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.moments import local_moment
from tournaments.models import Fixture
from tournaments.models.fixtures import MAX_COURT_LENGTH


class BookingForm(forms.Form):
    court = forms.CharField(
        label=_("Court or table"),
        max_length=MAX_COURT_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "courts", "autocomplete": "off"}),
    )
    day = forms.DateField(
        label=_("Day"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text=_("Today, if left empty."),
    )
    time = forms.TimeField(
        label=_("Time"),
        required=False,
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
    )

    starts_at: datetime | None = None

    def __init__(self, data: QueryDict | None, fixture: Fixture) -> None:
        due = timezone.localtime(fixture.starts_at)
        # The desk has no field for the day, so there a match that has one keeps it.
        self.usual_day: date = timezone.localdate() if data and "day" in data else due.date()
        when = {"day": due.date(), "time": due.time()} if fixture.starts_at else {}
        super().__init__(data, initial={"court": fixture.court, **when})

    def clean(self) -> None:
        if not self.errors and (time := self.cleaned_data["time"]) is not None:
            clock = datetime.combine(self.cleaned_data["day"] or self.usual_day, time)
            self.starts_at = local_moment(clock, timezone.get_current_timezone())
