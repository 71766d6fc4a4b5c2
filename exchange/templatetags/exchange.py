"""Links to exports, for the pages of lower apps."""

from typing import Any

from django import template

from exchange.other_tools.services.exporting import trf_stage
from tournaments.services.loading import LoadedTournament

register = template.Library()


@register.inclusion_tag("exchange/other_tools/trf_link.html")
def trf_link(loaded: LoadedTournament) -> dict[str, Any]:
    return {"tournament": loaded.tournament, "has_trf": trf_stage(loaded) is not None}


@register.filter
def has_trf(loaded: LoadedTournament) -> bool:
    return trf_stage(loaded) is not None
