"""Checking stored ratings, and the packed history behind them, against the matches' own rows."""

from operator import eq

import numpy as np

from core.read_transactions import read_transaction
from leagues.models import Discipline
from ratings.models import RatingSnapshot
from ratings.settings.services import settings_of
from ratings.snapshots.rules.blocks import joined_bytes
from ratings.snapshots.rules.packing import pack_starts, rows_of, unpack_rows
from ratings.snapshots.rules.replay import PackedHistory, replay
from ratings.snapshots.services import stored_history as stored
from ratings.snapshots.services.history import read_history
from ratings.snapshots.services.updating import current_snapshot
from ratings.systems import build_predictors
from ratings.systems.history import Floats, Integers

# Two hosts may round the last digit differently.
TOLERANCE = 1e-9
RATINGS_AT_ONCE = 1000


@read_transaction()
def differences(discipline: Discipline) -> list[str]:
    """List how the stored ratings differ from a fresh replay."""
    current, predictors = current_snapshot(discipline), settings_of(discipline).predictors
    past = read_history(discipline)
    if current is None:
        return ["Nothing has been rated."] if len(past.player_ids) else []
    if current.is_stale:
        return ["A replay is due."]
    if build_predictors(current.parameters) != predictors:
        return ["The ratings were made with other settings."]
    states = replay(past, predictors)
    found = [] if _holds(current, past) else ["The history that curves are drawn from differs."]
    found += [
        f"What {predictor.label} has learned about the league differs."
        for key, predictor in predictors.items()
        if not _agree(np.array(current.shared[key]), states[key].shared)
    ]
    wrong = _players_who_differ(current, past.player_ids, rows_of(states, len(past.player_ids)))
    names = dict(discipline.league.players.values_list("pk", "name")) if wrong else {}
    return found + [f"The ratings of {names.get(pk, f'player {pk}')} differ." for pk in wrong]


def _holds(current: RatingSnapshot, past: PackedHistory) -> bool:
    """Tell whether a snapshot's packed history is this one, wherever its blocks are cut."""
    if not stored.are_all_stored(stored.index_of(current)):
        return False
    kept = stored.stored_history(current)
    return (
        kept.seasons == past.seasons
        and bytes(current.starts) == pack_starts(past.starts)
        and all(map(eq, joined_bytes(kept.blocks), joined_bytes(past.blocks)))
    )


def _players_who_differ(current: RatingSnapshot, player_ids: Integers, rows: Floats) -> list[int]:
    unseen = dict(zip(player_ids.tolist(), rows, strict=True))
    ratings = current.player_ratings.values_list("player_id", "row")
    wrong = [
        player_id
        for player_id, row in ratings.iterator(RATINGS_AT_ONCE)
        if player_id not in unseen or not _is_right(row, unseen.pop(player_id))
    ]
    return sorted([*wrong, *unseen])


def _is_right(row: bytes | memoryview, right: Floats) -> bool:
    return row == right.tobytes() or (
        len(row) == right.nbytes and _agree(unpack_rows([row]), right)
    )


def _agree(kept: Floats, fresh: Floats) -> bool:
    return np.allclose(kept, fresh, rtol=TOLERANCE, atol=TOLERANCE, equal_nan=True)
