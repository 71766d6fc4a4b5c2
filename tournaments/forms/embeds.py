"""Choosing what a club shows on its own site."""

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from core.hooks import ask
from leagues.models import League
from leagues.services.leagues import opening_discipline
from tournaments.hooks import Embed, ranking_embed

USUAL_ROWS = 10
MOST_ROWS = 100

# In pixels.
TOURNAMENT_HEIGHT = 640


class RowsForm(forms.Form):
    rows = forms.IntegerField(
        label=_("Players in a ranking"), min_value=1, max_value=MOST_ROWS, required=False
    )

    @property
    def row_count(self) -> int:
        self.is_valid()
        return self.cleaned_data.get("rows") or USUAL_ROWS


class EmbedForm(RowsForm):
    show = forms.ChoiceField()
    theme = forms.ChoiceField(
        label=_("Colours"),
        choices=[
            ("", _("As each visitor prefers")),
            ("light", _("Light")),
            ("dark", _("Dark")),
        ],
        required=False,
    )

    field_order = ["show"]

    def __init__(self, data: QueryDict, league: League) -> None:
        disciplines = list(league.disciplines.all())
        self._rankings = {f"ranking-{each.slug}": each for each in disciplines}
        self._tournaments = {
            str(each.pk): each for each in league.tournaments.only("name", "league")
        }
        opening = opening_discipline(league, or_simulated=True)
        usual = {"show": f"ranking-{opening.slug}", "rows": USUAL_ROWS}
        super().__init__(usual | data.dict())
        label = _("%(discipline)s ranking") if disciplines[1:] else _("The ranking")
        rankings = [(key, label % {"discipline": each}) for key, each in self._rankings.items()]
        tournaments = [(key, each.name) for key, each in self._tournaments.items()]
        choices = [*rankings, (_("Tournaments"), tournaments)] if tournaments else rankings
        self.fields["show"] = forms.ChoiceField(
            label=pgettext("what to embed", "Show"), choices=choices
        )
        if self.data["show"] in self._tournaments:
            self.fields["rows"].widget = forms.HiddenInput()

    @property
    def embed(self) -> Embed:
        shown, theme = self.cleaned_data["show"], self.cleaned_data["theme"]
        query = {"theme": theme} if theme else {}
        if tournament := self._tournaments.get(shown):
            path = reverse("tournament_embed", args=[tournament.pk], query=query)
            return Embed(path, tournament.name, TOURNAMENT_HEIGHT)
        [embed] = ask(
            ranking_embed, discipline=self._rankings[shown], rows=self.row_count, query=query
        )
        return embed
