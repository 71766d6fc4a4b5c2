"""A leaderboard as plain items, for the command, the API and the download."""

from collections.abc import Iterator
from typing import Any

from core.csv_files import csv_chunks
from leagues.models import Player
from ratings.leaderboards.rules.ranking import PlayerRanking
from ratings.systems import System, TrueSkill
from ratings.systems.history import Integers

NAMES_AT_ONCE = 900


def listed_rows(board: PlayerRanking, *, everyone: bool) -> Integers:
    return board.everyone if everyone else board.ranked


def listing(board: PlayerRanking, rows: Integers, *, everyone: bool) -> Iterator[dict[str, Any]]:
    further = _further_columns(board.system)
    for start in range(0, len(rows), NAMES_AT_ONCE):
        standings = board.standings(rows[start : start + NAMES_AT_ONCE], rank_all=everyone)
        players = Player.objects.filter(pk__in=[each.player_id for each in standings])
        names = dict(players.values_list("pk", "name"))
        # Stale ratings may hold a player who has since been merged into another.
        for each in (each for each in standings if each.player_id in names):
            yield {
                "rank": each.rank,
                "name": names[each.player_id],
                "rating": each.rating,
                "matches": each.matches,
                **{name: getattr(each, field) for name, field in further.items()},
                "status": each.status,
                "id": each.player_id,
            }


def leaderboard_csv(board: PlayerRanking) -> Iterator[bytes]:
    """Write the leaderboard as on the page: the ranked, and then the others with no rank."""
    columns = ["rank", "name", "rating", "matches", *_further_columns(board.system), "status"]
    items = listing(board, board.listed, everyone=False)
    return csv_chunks(columns, ([item[name] for name in columns] for item in items))


def _further_columns(system: System) -> dict[str, str]:
    """Map each of a system's extra columns to its field of `PlayerStanding`."""
    if isinstance(system, TrueSkill):
        return {"mu": "mean", "sigma": "deviation"}
    return {"deviation": "deviation"} if system.has_uncertainty else {}
