"""A tournament's own settings, as against those of its stages. Services do the saving."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from core.moments import LocalDateTimeField
from leagues.models import Discipline, League
from leagues.services.leagues import find_discipline
from tournaments.models import Tournament
from tournaments.services.tournament_settings import MAX_COURTS

# Left empty, these keep what they had.
OPTIONAL = ("discipline", "seeding", "team_size", "weight")


class CourtsField(forms.CharField):
    """Names parted by commas, or just how many there are."""

    def __init__(self) -> None:
        help_text = _("How many, or their names: Table 1, Table 2, Stage.")
        super().__init__(label=_("Courts or tables"), required=False, help_text=help_text)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        typed = super().clean(value)
        if not re.fullmatch(r"\d{1,9}", typed):
            return [name for name in typed.split(",") if name.strip()]
        if int(typed) > MAX_COURTS:
            raise forms.ValidationError(
                _("A tournament has at most %(limit)s courts.") % {"limit": MAX_COURTS}
            )
        return [_("Court %(number)s") % {"number": number} for number in range(1, int(typed) + 1)]


class CourtsForm(forms.Form):
    courts = CourtsField()


class TournamentForm(forms.ModelForm):
    courts = CourtsField()

    version_input = ""

    class Meta:
        model = Tournament
        fields = [
            *("name", "discipline", "description", "starts_at", "team_size", "seeding"),
            *("sign_up_open", "cap", "needs_check_in", "players_report", "courts"),
            *("hide_odds", "is_rated", "weight"),
        ]
        labels = {
            "name": _("Name"),
            "description": _("Description"),
            "seeding": _("Seeding"),
            "weight": _("Weight"),
            "starts_at": _("Starts"),
            "cap": _("Most entrants"),
            "team_size": _("Players in a team"),
        }
        widgets = {"description": forms.Textarea({"rows": 2})}
        field_classes = {"starts_at": LocalDateTimeField}

    def __init__(self, data: QueryDict | None, league: League, like: Tournament | None) -> None:
        super().__init__(data, initial=forms.model_to_dict(like) if like else None)
        self.league = league
        for name in OPTIONAL:
            self.fields[name].required = False
        is_simulated = like is not None and like.discipline.is_simulated
        self.disciplines = league.disciplines.filter(is_simulated=is_simulated)
        self.fields["discipline"] = forms.ModelChoiceField(
            self.disciplines, label=_("Discipline"), empty_label=None, required=False
        )

    @property
    def usual_discipline(self) -> Discipline:
        """The page offers no choice where only one is for real matches, which may not be first."""
        return self.disciplines.first() or find_discipline(self.league, None)

    @property
    def settings(self) -> dict[str, Any]:
        typed = self.cleaned_data.items()
        return {name: v for name, v in typed if name not in OPTIONAL or v not in (None, "")}
