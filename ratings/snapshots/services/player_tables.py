"""Every player's current row, kept in memory and topped up with the rows that have changed."""

import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from django.db import transaction

from ratings.leaderboards.rules.ranking import PlayerRanking, Qualifying
from ratings.models import RatingSnapshot
from ratings.snapshots.rules.packing import unpack_rows
from ratings.systems.history import Floats, Integers

MOST_TABLES_KEPT = 200
MOST_PLAYERS_KEPT = 250_000


@dataclass(frozen=True)
class PlayerTable:
    """Its arrays never change, so threads can share it."""

    token: str = ""
    revision: int = -1
    player_ids: Integers = field(default_factory=lambda: np.empty(0, np.int64))  # Rising.
    rows: Floats = field(default_factory=lambda: unpack_rows([]))
    boards: dict[str, tuple[Qualifying, PlayerRanking]] = field(default_factory=dict)

    def find(self, player_ids: Integers) -> tuple[Integers, np.ndarray]:
        """Return where these players' rows are or would go, and which of them are there."""
        places = np.searchsorted(self.player_ids, player_ids)
        return places, np.searchsorted(self.player_ids, player_ids, side="right") > places


_kept: OrderedDict[int, PlayerTable] = OrderedDict()
_lock = threading.Lock()


def table_of(snapshot: RatingSnapshot) -> PlayerTable:
    """Return a snapshot's table. Call it in the transaction that read the snapshot."""
    table = _kept.get(snapshot.discipline_id, PlayerTable())
    if table.token != snapshot.token or table.revision > snapshot.revision:
        table = PlayerTable()
    if table.revision < snapshot.revision:
        table = _topped_up(table, snapshot)
        # What a transaction sees of its own writes may yet be rolled back.
        transaction.on_commit(partial(_keep, snapshot.discipline_id, table))
    return table


def _topped_up(table: PlayerTable, snapshot: RatingSnapshot) -> PlayerTable:
    changed = snapshot.player_ratings.filter(revision__gt=table.revision).values_list(
        "player_id", "row"
    )
    records = sorted(changed, key=lambda record: record[0])
    ids = np.array([player_id for player_id, _ in records], np.int64)
    places, is_known = table.find(ids)
    player_ids = np.insert(table.player_ids, places[~is_known], ids[~is_known])
    rows = table.rows.copy() if is_known.all() else np.insert(table.rows, places[~is_known], 0, 0)
    rows[np.searchsorted(player_ids, ids)] = unpack_rows(row for _, row in records)
    return PlayerTable(snapshot.token, snapshot.revision, player_ids, rows)


def _keep(discipline_id: int, table: PlayerTable) -> None:
    with _lock:
        _kept[discipline_id] = table
        _kept.move_to_end(discipline_id)
        while len(_kept) > 1 and (
            len(_kept) > MOST_TABLES_KEPT
            or sum(len(each.rows) for each in _kept.values()) > MOST_PLAYERS_KEPT
        ):
            _kept.popitem(last=False)
