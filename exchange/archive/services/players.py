"""Finding the person or the roster that an archive means by a name."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q, QuerySet

from exchange.archive.format.faults import NO_PLAYER, look_up
from leagues.models import Discipline, League, Player
from leagues.rules.names import name_key, player_key
from leagues.services.hidden_writes import short_write

# A player's rows that belong to a discipline, and the way from each to it.
_USES = {
    "participations": "match__discipline",
    "entries": "tournament__discipline",
    "starting_ratings": "discipline",
}


def player_id_of(ids_by_key: Mapping[str, int], name: str, discipline: Discipline) -> int:
    """Find a player by name. Version 1 has only people, until `separate_rosters` has run."""
    key = player_key(name, is_roster=discipline.is_simulated)
    return ids_by_key[key] if key in ids_by_key else look_up(ids_by_key, name_key(name), NO_PLAYER)


def separate_rosters(league: League) -> None:
    """Give every simulated result to a roster. Call it before the league's matches are rated."""
    for player in _people_in_simulations(league):
        with short_write(league.hidden):
            if any(_rows(player, name, is_simulated=False).exists() for name in _USES):
                roster = league.players.create(
                    name=player.name, is_retired=player.is_retired, is_roster=True
                )
                for name in _USES:
                    _rows(player, name, is_simulated=True).update(player=roster)
            else:
                player.is_roster = True
                player.save()


def _people_in_simulations(league: League) -> QuerySet[Player]:
    simulated = league.disciplines.filter(is_simulated=True)
    fought = Q(pk__in=simulated.values("matches__participations__player"))
    entered = Q(pk__in=simulated.values("tournaments__members__player"))
    return league.players.filter(fought | entered, is_roster=False).order_by("pk")


def _rows(player: Player, name: str, *, is_simulated: bool) -> QuerySet[Any]:
    return getattr(player, name).filter(**{f"{_USES[name]}__is_simulated": is_simulated})
