"""How strong some teams were thought to be at earlier points, read from their players' curves."""

from collections.abc import Sequence

import numpy as np

from leagues.models import HistoryPoint
from ratings.snapshots.rules.packing import ROW
from ratings.snapshots.services.careers import careers_of
from ratings.snapshots.services.current import Ratings
from ratings.systems import RatedSide, Strengths, System, days


class Hindsight:
    def __init__(self, ratings: Ratings, system: System, teams: Sequence[Sequence[int]]) -> None:
        row_of = {player: row for row, player in enumerate({p for team in teams for p in team})}
        self.system, self.state = system, ratings.state(system, list(row_of))
        self.lineups = [RatedSide([row_of[player] for player in team]) for team in teams]
        careers = careers_of(ratings, list(row_of))
        self.curves = {row_of[player]: career.entries for player, career in careers.items()}

    def strengths_before(self, point: HistoryPoint) -> Strengths:
        state, time = self.state.copy(), days(point.played_at)
        for row, curve in self.curves.items():
            at_that_time = (curve["time"] == time) & (curve["match"] < point.match_id)
            latest = np.flatnonzero((curve["time"] < time) | at_that_time)[-1]
            state.players[row] = curve["row"][latest, ROW[self.system.key]]
        return self.system.strengths(state, self.lineups, time)
