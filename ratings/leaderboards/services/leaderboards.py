"""A leaderboard's lines, with names, tiers, form and movement: today, or on an earlier day."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import numpy as np

from leagues.models import Player
from leagues.services.players import search_players
from ratings.leaderboards.rules.careers import Career, Finish
from ratings.leaderboards.rules.charts import sparkline
from ratings.leaderboards.rules.ranking import PlayerRanking, PlayerStanding
from ratings.leaderboards.services.tiers import Badge, TierScale
from ratings.snapshots.services.current import Ratings
from ratings.snapshots.services.curves import careers_of, curves_of
from ratings.systems import RatingState, System, days
from ratings.systems.history import Integers

SPARKLINE_LENGTH = 20
# A week, but short enough to leave out all of the previous weekly club night.
MOVEMENT_DAYS = 6.5
# Movement is summed over no more matches than this, so that no long curve has to be read.
RECENT_ENTRIES = 100


class LeaderboardRow(NamedTuple):
    player: Player
    standing: PlayerStanding
    badge: Badge | None
    form: list[Finish]
    movement: float | None  # None for someone who has not played lately.
    sparkline: str


@dataclass(frozen=True)
class Leaderboard:
    """Use it in the transaction that read its ratings."""

    ratings: Ratings
    system: System
    until: datetime | None = None  # Only what was played before this moment counts.

    @property
    def board(self) -> PlayerRanking:
        return self._board_and_time[0]

    def rows(self, search: str = "") -> Integers:
        """Return the ranked players and then the others: all, or those with such a name."""
        if not search.strip():
            return self.board.listed
        found = search_players(self.ratings.discipline.league, search).order_by()
        ids = list(found.values_list("pk", flat=True))
        return self.board.listed[np.isin(self.board.player_ids[self.board.listed], ids)]

    def lines(self, rows: Integers | list[int]) -> list[LeaderboardRow]:
        standings = self.board.standings(rows)
        ids = [standing.player_id for standing in standings]
        players = Player.objects.in_bulk(ids)
        latest = None if self.until else RECENT_ENTRIES
        careers = careers_of(self.ratings, self.system, ids, latest=latest)
        tiers = TierScale.of(self.ratings.discipline, self.system)
        # Stale ratings may hold a player who has since been merged into another.
        return [
            self._line(players[each.player_id], each, careers[each.player_id], tiers)
            for each in standings
            if each.player_id in players
        ]

    def _line(
        self, player: Player, standing: PlayerStanding, career: Career, tiers: TierScale
    ) -> LeaderboardRow:
        if self.until:
            career = career.until(days(self.until))
        lately = career.since(self._board_and_time[1] - MOVEMENT_DAYS)
        moves = lately.changes().values() if len(lately.entries) > 1 else []
        return LeaderboardRow(
            player,
            standing,
            tiers.badge_of(standing),
            career.form,
            sum(change for _, change in moves) if moves else None,
            sparkline(career.latest(SPARKLINE_LENGTH).shown.rating),
        )

    @cached_property
    def _board_and_time(self) -> tuple[PlayerRanking, float]:
        """The board, and the time of the latest match that it holds."""
        if self.until is None:
            return self.ratings.board(self.system), self.ratings.time
        ids, entries = curves_of(self.ratings, self.system).last_before(days(self.until))
        time = float(entries["time"].max()) if len(ids) else 0.0
        rows = entries["row"].astype(np.float64)
        state = RatingState(rows, self.ratings.state(self.system, []).shared)
        # Nobody knows when a player retired, so the past shows them as they were.
        rules = self.ratings.qualifying._replace(retired=())
        return PlayerRanking.of(self.system, ids, state, time, rules), time
