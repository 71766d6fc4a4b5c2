"""The names that an input suggests."""

from typing import Any

from leagues.models import League
from leagues.services.players import search_players

NAMES_OFFERED = 200


def suggested_names(league: League, typed: str = "") -> dict[str, Any]:
    """Give the context of `names.html`. A partial list is fetched again as one types."""
    players = search_players(league, typed).filter(is_retired=False, is_roster=False)
    names = list(players.values_list("name", flat=True)[:NAMES_OFFERED])
    return {"league": league, "names": names, "is_partial": typed or len(names) == NAMES_OFFERED}
