"""How strong some teams were thought to be at earlier points, found by replaying history."""

from collections.abc import Sequence

import numpy as np

from core.read_transactions import read_transaction
from leagues.models import HistoryPoint
from ratings.snapshots.rules.replay import states_before
from ratings.snapshots.services.current import Ratings
from ratings.snapshots.services.stored_history import stored_history
from ratings.snapshots.services.updating import current_snapshot
from ratings.systems import Predictor, RatedSide, Strengths, days


def strengths_before(
    ratings: Ratings,
    predictor: Predictor,
    teams: Sequence[Sequence[int]],
    points: Sequence[HistoryPoint],
) -> list[Strengths]:
    """Assess teams of player ids at each of these rising points."""
    with read_transaction():
        past = stored_history(current_snapshot(ratings.discipline))
    ids = np.unique([player_id for team in teams for player_id in team])
    lineups = [RatedSide(np.searchsorted(ids, team).tolist()) for team in teams]
    is_rated = np.isin(ids, past.player_ids)
    rows = np.searchsorted(past.player_ids, ids[is_rated])
    moments = [(days(point.played_at), point.match_id) for point in points]
    own, found = predictor.newcomers(len(ids)), []
    for (time, _id), state in zip(moments, states_before(past, predictor, moments), strict=True):
        own.players[is_rated], own.shared[:] = state.players[rows], state.shared
        found.append(ratings.as_played(predictor.strengths(own, lineups, time)))
    return found
