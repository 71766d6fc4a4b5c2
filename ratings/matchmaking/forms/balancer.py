"""Who is to be split into teams, and who is pinned to whom. It is all kept in the address."""

from typing import NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from leagues.models import Discipline
from ratings.matchmaking.forms.attendance import AttendanceForm, unknown_name
from ratings.matchmaking.rules.balancer import MAX_PLAYERS
from ratings.matchmaking.rules.pins import TeamPin
from ratings.matchmaking.services.recent_play import recent_play

MAX_PINS = 40
NAMES_QUERIED = 5


class PinRow(NamedTuple):
    one: str = ""
    rule: str = "with"
    other: str = ""


class BalancerForm(AttendanceForm):
    teams = forms.IntegerField(label=_("Teams"), min_value=2, max_value=MAX_PLAYERS // 2)
    # It carries errors only: a pin is one each of the repeated `one`, `rule` and `other`.
    pins = forms.Field(required=False)

    def __init__(self, data: QueryDict | None, discipline: Discipline) -> None:
        super().__init__(data, discipline.league, recent_play(discipline), {"teams": 2})
        self.row_of = {str(player.pk): row for row, player in enumerate(self.ticked)}
        given = zip(*map(data.getlist, PinRow._fields), strict=False) if data else ()
        # A pin lapses when one of its players is unticked.
        self.pin_rows = [
            row for row in map(PinRow._make, given) if {row.one, row.other} <= self.row_of.keys()
        ]

    @property
    def rows_to_show(self) -> list[PinRow]:
        return [*self.pin_rows[:MAX_PINS], PinRow()]

    def clean_others(self) -> list[str]:
        if names := super().clean_others():
            raise forms.ValidationError(
                [unknown_name(self.league, n) for n in names[:NAMES_QUERIED]]
            )
        return names

    def clean_pins(self) -> list[TeamPin]:
        if len(self.pin_rows) > MAX_PINS:
            raise forms.ValidationError(
                ngettext(
                    "There can be at most %(count)s pin.",
                    "There can be at most %(count)s pins.",
                    MAX_PINS,
                )
                % {"count": MAX_PINS}
            )
        if any(row.one == row.other for row in self.pin_rows):
            raise forms.ValidationError(_("A pin needs two different players."))
        return [
            TeamPin(self.row_of[row.one], self.row_of[row.other], together=row.rule != "apart")
            for row in self.pin_rows
        ]
