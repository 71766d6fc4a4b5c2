"""Naming a player to find matches for, or two line-ups to compare."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from core.forms import refusals_on
from leagues.forms.fields import name_field
from leagues.models import League, Player
from leagues.rules.names import name_key, tidy_name
from ratings.matchmaking.forms.attendance import unknown_name
from ratings.matchmaking.rules.balancer import MAX_PLAYERS

LARGEST_SIDE = MAX_PLAYERS // 2


class NamesWidget(forms.MultipleHiddenInput):
    """Reads a repeated parameter, leaving out the inputs that were left empty."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return [typed for typed in data.getlist(name) if typed.strip()]


class PlayerNamesForm(forms.Form):
    def __init__(self, data: QueryDict | None, league: League) -> None:
        super().__init__(data)
        self.league = league

    def players_called(self, typed: list[str], field: str) -> list[Player]:
        with refusals_on(self):
            names = [tidy_name(name, field=field) for name in typed]
            found = {p.key: p for p in self.league.players.filter(key__in=map(name_key, names))}
            if unknown := [name for name in names if name_key(name) not in found]:
                raise forms.ValidationError([unknown_name(self.league, name) for name in unknown])
            return [found[name_key(name)] for name in names]
        return []


class OpponentsForm(PlayerNamesForm):
    player = name_field(_("Find a match for"), placeholder=_("Name"))

    def clean_player(self) -> Player | None:
        return next(iter(self.players_called([self.cleaned_data["player"]], "player")), None)


class CompareForm(PlayerNamesForm):
    a = forms.Field(
        label=_("One side"),
        widget=NamesWidget,
        error_messages={"required": _("Name a player.")},
    )
    b = forms.Field(label=_("The other"), widget=NamesWidget, error_messages=a.error_messages)

    def sides(self) -> list[tuple[forms.BoundField, list[str]]]:
        """Return each side's field, and its inputs' values, of which the last is always free."""
        return [(side, [*(side.value() or [""])[: LARGEST_SIDE + 1], ""]) for side in self]

    def clean_a(self) -> list[Player]:
        return self._side("a")

    def clean_b(self) -> list[Player]:
        return self._side("b")

    def clean(self) -> None:
        seen = set()
        for side in "ab":
            for player in self.cleaned_data.get(side, []):
                if player in seen:
                    self.add_error(
                        side, _("%(player)s is in this match twice.") % {"player": player}
                    )
                seen.add(player)

    def _side(self, field: str) -> list[Player]:
        if len(self.cleaned_data[field]) > LARGEST_SIDE:
            raise forms.ValidationError(
                ngettext(
                    "A side can have at most %(count)s player here.",
                    "A side can have at most %(count)s players here.",
                    LARGEST_SIDE,
                )
                % {"count": LARGEST_SIDE}
            )
        return self.players_called(self.cleaned_data[field], field)
