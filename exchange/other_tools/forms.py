from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from core.forms import LimitedFileField
from core.messages import gettext
from exchange.other_tools.reader.files import MAX_TOURNAMENT_BYTES, TOO_LARGE
from exchange.text import ENCODINGS
from leagues.models import Discipline, League


class TournamentFileForm(forms.Form):
    file = LimitedFileField(
        MAX_TOURNAMENT_BYTES,
        TOO_LARGE,
        label=_("File"),
        help_text=gettext("Challonge’s JSON, a TRF or a PGN, up to %(megabytes)s MB.")
        % {"megabytes": MAX_TOURNAMENT_BYTES >> 20},
    )
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        choices=[("", _("Tell from the file")), *ENCODINGS.items()],
        required=False,
        help_text=_("Choose one if the letters of names came out wrong."),
    )

    def __init__(self, data: QueryDict | None, files: Any, league: League) -> None:
        super().__init__(data, files)
        self._disciplines = league.disciplines.filter(is_simulated=False)
        if len(self._disciplines) != 1:
            self.fields["discipline"] = forms.ModelChoiceField(
                self._disciplines, label=_("Discipline"), empty_label=None
            )

    @property
    def chosen_discipline(self) -> Discipline:
        return self.cleaned_data.get("discipline") or self._disciplines[0]
