"""Where and when a fixture is played."""

from datetime import date, datetime

from django import forms
from django.http import QueryDict
from django.utils import timezone

from tournaments.models import Fixture
from tournaments.models.fixtures import MAX_COURT_LENGTH


class BookingForm(forms.Form):
    court = forms.CharField(
        label="Court or table",
        max_length=MAX_COURT_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "courts", "autocomplete": "off"}),
    )
    day = forms.DateField(required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = forms.TimeField(required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))

    def __init__(self, data: QueryDict | None, fixture: Fixture) -> None:
        due = timezone.localtime(fixture.starts_at)
        self.usual_day: date = due.date()
        time = due.time() if fixture.starts_at else None
        super().__init__(data, initial={"court": fixture.court, "day": due.date(), "time": time})

    @property
    def starts_at(self) -> datetime | None:
        day, time = self.cleaned_data["day"] or self.usual_day, self.cleaned_data["time"]
        return None if time is None else timezone.make_aware(datetime.combine(day, time))
