"""Finding the league's own copy of a tournament that comes in a file."""

import re
from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

from exchange.other_tools.reader.imported import ImportedTournament
from leagues.models import League, Match
from leagues.rules.names import likeness_key, name_key
from tournaments.formats.state import TournamentState
from tournaments.models import Tournament
from tournaments.services.loading import LoadedTournament, load


class PlayedGame(NamedTuple):
    """A game as any tool would tell it, however that numbers its players and its boards."""

    round: int
    names: tuple[str, ...]
    places: tuple[int | None, ...]


def find_copy(league: League, imported: ImportedTournament) -> LoadedTournament | None:
    """Find the league's copy by the file's identifier, or else by name, first day and games.

    That finds a tournament that was exported from here, and the earlier rounds of an undated file.
    """
    for sources in ([imported.source], imported.misread_sources):
        if same_source := league.tournaments.filter(source__in=sources).first():
            return load(same_source)
    if imported.has_id:
        return None
    candidates = league.tournaments.exclude(state=Tournament.State.PLANNED)
    days = [game.played_at for game in imported.stages[0].games if game.played_at]
    if days:
        that_day = Match.objects.filter(
            played_at__gte=min(days), played_at__lt=min(days) + timedelta(days=1)
        )
        candidates = candidates.filter(fixtures__match__in=that_day).distinct()
    theirs, name = _games_in_file(imported), likeness_key(imported.name)
    for tournament in candidates:
        if likeness_key(tournament.name) == name:
            loaded = load(tournament)
            if _one_continues_the_other(_games(loaded.state, loaded.names), theirs, bool(days)):
                return loaded
    return None


def has_same_entrants(loaded: LoadedTournament, imported: ImportedTournament) -> bool:
    """Compare the names: only their ASCII letters, if the file was misread the last time."""
    misread = loaded.tournament.source in imported.misread_sources

    def key(name: str) -> str:
        return name_key(re.sub(r"[^!-~]", "", name) if misread else name)

    here = {number: key(name) for number, name in loaded.names.items()}
    return here == dict(enumerate(map(key, imported.entrants), start=1))


def has_every_game(loaded: LoadedTournament, imported: ImportedTournament) -> bool:
    return _games_in_file(imported) <= _games(loaded.state, loaded.names)


def _one_continues_the_other(ours: set[PlayedGame], theirs: set[PlayedGame], dated: bool) -> bool:
    # Without dates, only the results tell one club night from another with the same draw.
    first, second = (
        {game._replace(places=()) if dated else game for game in games} for games in (ours, theirs)
    )
    return bool(first and second) and (first <= second or second <= first)


def _games_in_file(imported: ImportedTournament) -> set[PlayedGame]:
    return _games(imported.state, dict(enumerate(imported.entrants, start=1)))


def _games(state: TournamentState, names: Mapping[int, str]) -> set[PlayedGame]:
    keys = {number: name_key(name) for number, name in names.items()}
    games = set()
    for stage in state.stages:
        for slot, progress in stage.fixtures:
            if (card := progress.entered_card) and card.outcome.was_played:
                card = card.in_order(sorted(card.entrants, key=keys.__getitem__))
                games.add(
                    PlayedGame(slot.round, tuple(keys[e] for e in card.entrants), card.places)
                )
    return games
