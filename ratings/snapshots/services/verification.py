"""Checking stored ratings against a fresh replay."""

import numpy as np

from core.read_transactions import read_transaction
from leagues.models import Discipline
from ratings.models import RatingSnapshot
from ratings.settings.services import build_systems, settings_of
from ratings.snapshots.rules.packing import ENTRY, unpack_entries, unpack_rows
from ratings.snapshots.rules.replay import Replayed, replay
from ratings.snapshots.services.history import load_history
from ratings.snapshots.services.updating import current_snapshot

# Two hosts may round the last digit differently.
ROW_TOLERANCE, CURVE_TOLERANCE = 1e-9, 1e-5
RATINGS_AT_ONCE = 100


@read_transaction()
def differences(discipline: Discipline) -> list[str]:
    """List how the stored ratings differ from a fresh replay."""
    current, systems = current_snapshot(discipline), settings_of(discipline).systems
    fresh = replay(load_history(discipline), systems)
    if current is None:
        return ["Nothing has been rated."] if len(fresh.player_ids) else []
    if current.is_stale:
        return ["A replay is due."]
    if build_systems(current.parameters) != systems:
        return ["The ratings were made with other settings."]
    found = [
        f"What {system.label} has learned about the league differs."
        for key, system in systems.items()
        if not _agree(np.array(current.shared[key]), np.array(fresh.shared[key]), ROW_TOLERANCE)
    ]
    wrong = _players_who_differ(current, fresh)
    names = dict(discipline.league.players.values_list("pk", "name")) if wrong else {}
    return found + [f"The ratings of {names.get(pk, f'player {pk}')} differ." for pk in wrong]


def _players_who_differ(current: RatingSnapshot, fresh: Replayed) -> list[int]:
    unseen = {player_id: at for at, player_id in enumerate(fresh.player_ids.tolist())}
    stored = current.player_ratings.values_list("player_id", "row", "curve")
    wrong = [
        player_id
        for player_id, row, curve in stored.iterator(RATINGS_AT_ONCE)
        if player_id not in unseen
        or not _is_right(row, curve, *fresh.packed_at(unseen.pop(player_id)))
    ]
    return sorted([*wrong, *unseen])


def _is_right(
    row: bytes | memoryview, curve: bytes | memoryview, right_row: bytes, right_curve: bytes
) -> bool:
    if (row, curve) == (right_row, right_curve):
        return True
    if (len(row), len(curve)) != (len(right_row), len(right_curve)):
        return False
    entries, right = unpack_entries(curve), unpack_entries(right_curve)
    return _agree(unpack_rows([row]), unpack_rows([right_row]), ROW_TOLERANCE) and all(
        _agree(entries[name], right[name], CURVE_TOLERANCE if ENTRY[name].shape else 0)
        for name in ENTRY.names or ()
    )


def _agree(stored: np.ndarray, fresh: np.ndarray, tolerance: float) -> bool:
    return np.allclose(stored, fresh, rtol=tolerance, atol=tolerance, equal_nan=True)
