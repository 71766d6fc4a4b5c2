"""A tournament's own settings, as against those of its stages. Services do the saving."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from core.moments import LocalDateTimeField
from leagues.forms.courts import CourtsField, CourtsForm
from leagues.models import Discipline, League
from leagues.services.leagues import find_discipline
from tournaments.models import Tournament

# Left empty, these keep what they had.
OPTIONAL = ("discipline", "seeding", "team_size", "weight", "match_minutes")


class DeskSettingsForm(CourtsForm):
    match_minutes = Tournament._meta.get_field("match_minutes").formfield(required=False)

    @property
    def settings(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value is not None}


class TournamentForm(forms.ModelForm):
    courts = CourtsField()

    version_input = ""

    class Meta:
        model = Tournament
        fields = [
            *("name", "discipline", "description", "starts_at", "team_size", "seeding"),
            *("sign_up_open", "cap", "needs_check_in", "players_report", "match_minutes"),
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
        initial = forms.model_to_dict(like) | {"courts": like.courts} if like else None
        super().__init__(data, initial=initial)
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
