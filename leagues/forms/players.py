"""Forms for a player. Services do the saving."""

from typing import Any

from django import forms

from core.forms import refusals_on
from leagues.forms.fields import name_field
from leagues.models import League, StartingRating
from leagues.rules.names import MAX_NAME_LENGTH
from leagues.services.players import find_player


class NewPlayerForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH)


class PlayerForm(NewPlayerForm):
    is_retired = forms.BooleanField(
        label="Retired",
        help_text="Their results stay. They leave the ranking and the suggestions.",
        required=False,
    )


class StartingRatingForm(forms.ModelForm):
    class Meta:
        model = StartingRating
        fields = ["elo", "mu", "sigma"]


class MergeForm(forms.Form):
    other = name_field("The duplicate", placeholder="Name")

    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data)
        self.league = league

    def clean(self) -> None:
        if name := self.cleaned_data.get("other"):
            with refusals_on(self):
                self.cleaned_data["other"] = find_player(self.league, name)
            if self.cleaned_data["other"] is None:
                self.add_error("other", "No player has that name.")
