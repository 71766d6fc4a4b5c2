"""How strong some teams were thought to be at earlier points, read from their players' curves."""

from collections.abc import Sequence

import numpy as np

from ratings.records.packing import ROW, unpack_entries
from ratings.services.current import Ratings
from ratings.systems import Lineup, Strengths, System, days
from tournaments.models import HistoryPoint


class Hindsight:
    def __init__(self, ratings: Ratings, system: System, teams: Sequence[Sequence[int]]) -> None:
        row_of = {player: row for row, player in enumerate({p for team in teams for p in team})}
        self.system, self.state = system, ratings.state(system, list(row_of))
        self.lineups = [Lineup([row_of[player] for player in team]) for team in teams]
        self.curves = {}
        if ratings.edition:
            records = ratings.edition.records.filter(player__in=row_of)
            for player, curve in records.values_list("player_id", "curve"):
                self.curves[row_of[player]] = unpack_entries(curve)

    def strengths_before(self, point: HistoryPoint) -> Strengths:
        state, time = self.state.copy(), days(point.played_at)
        for row, curve in self.curves.items():
            at_that_time = (curve["time"] == time) & (curve["match"] < point.match_id)
            latest = np.flatnonzero((curve["time"] < time) | at_that_time)[-1]
            state.players[row] = curve["row"][latest, ROW[self.system.key]]
        return self.system.strengths(state, self.lineups, time)
