"""A leaderboard as plain items, for the command, the API and the download."""

from collections.abc import Iterator
from typing import Any

from ratings.records.boards import Board
from ratings.systems import TrueSkill
from ratings.systems.history import Integers
from tournaments.models import Player

NAMES_AT_ONCE = 900


def listed_rows(board: Board, *, everyone: bool) -> Integers:
    return board.everyone if everyone else board.ranked


def listing(board: Board, rows: Integers, *, everyone: bool) -> Iterator[dict[str, Any]]:
    for start in range(0, len(rows), NAMES_AT_ONCE):
        standings = board.standings(rows[start : start + NAMES_AT_ONCE], rank_all=everyone)
        players = Player.objects.filter(pk__in=[each.player_id for each in standings])
        names = dict(players.values_list("pk", "name"))
        # Stale ratings may hold a player who has since been merged into another.
        for each in (each for each in standings if each.player_id in names):
            item = {"rank": each.rank, "name": names[each.player_id], "rating": each.rating}
            item["matches"] = each.matches
            if isinstance(board.system, TrueSkill):
                item |= {"mu": each.mean, "sigma": each.deviation}
            elif board.system.has_uncertainty:
                item["deviation"] = each.deviation
            yield item | {"status": each.status, "id": each.player_id}
