"""When players last met. It is read from the ends of their curves, so history is never searched."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta, tzinfo

import numpy as np
from django.utils import timezone

from core.read_transactions import read_transaction
from leagues.models import Discipline
from ratings.matchmaking.rules.meetings import Pair, last_meetings
from ratings.matchmaking.rules.suggestions import LastMet
from ratings.snapshots.services.current import ratings_of
from ratings.snapshots.services.curves import curves_of
from ratings.systems.history import SECONDS_A_DAY

ENTRIES_READ = 500
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def last_met(discipline: Discipline, player_ids: Sequence[int]) -> LastMet:
    """Load when these players last met, naming them by their places in `player_ids`."""
    with read_transaction():
        ratings = ratings_of(discipline)
        drawn = curves_of(ratings, ratings.ranking)
    curves = [drawn.of(player_id, ENTRIES_READ - 1) for player_id in player_ids]
    zone = discipline.league.tzinfo
    partners, opponents = (_dates(times, zone) for times in last_meetings(curves))
    cut_short = {row for row, curve in enumerate(curves) if len(curve) == ENTRIES_READ}
    return LastMet(timezone.localdate(timezone=zone), partners, opponents, frozenset(cut_short))


def _dates(times: np.ndarray, zone: tzinfo) -> dict[Pair, date]:
    def day(time: float) -> date:
        return (EPOCH + timedelta(seconds=round(time * SECONDS_A_DAY))).astimezone(zone).date()

    pairs = np.argwhere(np.isfinite(times)).tolist()
    return {(one, other): day(times[one, other]) for one, other in pairs}
