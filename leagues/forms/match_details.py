"""What the match forms of the pages and of the admin site have in common."""

from typing import Any

from django import forms

from core.errors import Refusal
from leagues.rules.results import Games
from leagues.rules.scores import read_games, write_games

OUTCOME_HELP = "A walkover has no score, and is not rated."


class GamesField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label="Each game's score",
            help_text="The first side first, as in 11-7 9-11 11-5. The score is the games won.",
            max_length=3000,
            required=False,
            widget=forms.TextInput({"autocomplete": "off"}),
        )

    def prepare_value(self, value: Any) -> Any:
        return write_games(value) if isinstance(value, list | tuple) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)

    def clean(self, value: Any) -> Games:
        try:
            return read_games(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal


def keep_places_field() -> forms.BooleanField:
    return forms.BooleanField(
        label="Keep the places, whatever the scores say",
        help_text="As after a disqualification or a penalty.",
        required=False,
    )
