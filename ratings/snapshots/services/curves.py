"""Players' curves, drawn from a snapshot's history when they are first asked for, and then kept.

Call these in the transaction that read the `Ratings`.
"""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf

from ratings.leaderboards.rules.careers import Career
from ratings.models import RatingSnapshot
from ratings.snapshots.rules.block_index import Listed
from ratings.snapshots.rules.blocks import players_in
from ratings.snapshots.rules.curves import Curves, CurveSet, draw_curves, opening_entry
from ratings.snapshots.rules.replay import PackedHistory
from ratings.snapshots.services.current import Ratings
from ratings.snapshots.services.stored_history import index_of, load_blocks, stored_history
from ratings.systems import Predictor, Start, System
from ratings.systems.history import SECONDS_A_DAY

MOST_KEPT = 400
MOST_BYTES_KEPT = 300_000_000
# Past this many blocks, the tail costs a new result more than a fresh start would in the long run.
MOST_BLOCKS_IN_A_TAIL = 4


@dataclass
class _Drawn:
    """One snapshot's curves: a long part that stays, and a tail that each new result redraws."""

    token: str
    lock: threading.Lock = field(default_factory=threading.Lock)
    # `later` has all the starts, and the seasons that follow the settled part.
    later: PackedHistory | None = None
    settled_index: list[Listed] = field(default_factory=list)
    tail_index: list[Listed] = field(default_factory=list)
    parts: tuple[Curves, ...] = ()

    @property
    def size(self) -> int:
        return sum(part.entries.nbytes + part.end.players.nbytes for part in self.parts)


_kept: OrderedDict[tuple[int, str], _Drawn] = OrderedDict()
_lock = threading.Lock()


def curves_of(ratings: Ratings, predictor: Predictor) -> CurveSet:
    snapshot = ratings.snapshot
    if snapshot is None:
        return CurveSet([draw_curves(stored_history(None), predictor)])
    drawn = _slot((snapshot.discipline_id, predictor.key), snapshot.token)
    with drawn.lock:  # Others wait, and so do not draw the same curves.
        _bring_up_to_date(drawn, snapshot, predictor)
        return CurveSet(drawn.parts)


def careers_of(
    ratings: Ratings, system: System, player_ids: Sequence[int], *, latest: int | None = None
) -> dict[int, Career]:
    """Return these players' careers: whole, or only their `latest` entries."""
    curves = curves_of(ratings, system)

    def career(player_id: int) -> Career:
        entries = curves.of(player_id, latest)
        if not len(entries):
            entries = opening_entry(system, ratings.state(system, [player_id]))
        return Career(system, entries)

    return {player_id: career(player_id) for player_id in player_ids}


def _slot(key: tuple[int, str], token: str) -> _Drawn:
    with _lock:
        if key not in _kept or _kept[key].token != token:
            _kept[key] = _Drawn(token)
        _kept.move_to_end(key)
        while len(_kept) > MOST_KEPT or (
            len(_kept) > 2 and sum(each.size for each in _kept.values()) > MOST_BYTES_KEPT
        ):
            _kept.popitem(last=False)
        return _kept[key]


def _bring_up_to_date(drawn: _Drawn, snapshot: RatingSnapshot, predictor: Predictor) -> None:
    # A block's token is never used again, so what is kept is right even after a rollback.
    index, count = index_of(snapshot), len(drawn.settled_index)
    if drawn.parts and index == drawn.settled_index + drawn.tail_index:
        return
    if (
        drawn.later is None
        or index[:count] != drawn.settled_index
        or len(index) > count + MOST_BLOCKS_IN_A_TAIL
    ):
        whole, settled_index = stored_history(snapshot), index[:-1]
        end = settled_index[-1].moment / 1e6 / SECONDS_A_DAY if settled_index else -inf
        seasons = [season for season in whole.seasons if season.time <= end]
        settled = draw_curves(PackedHistory(whole.blocks[:-1], whole.starts, seasons), predictor)
        later = PackedHistory([], whole.starts, whole.seasons[len(seasons) :])
    else:
        settled, settled_index, later = drawn.parts[0], drawn.settled_index, drawn.later
    tail_index = index[len(settled_index) :]
    tail = draw_curves(_tail(later, tail_index, settled), predictor, settled)
    drawn.later, drawn.settled_index, drawn.tail_index = later, settled_index, tail_index
    drawn.parts = settled, tail


def _tail(later: PackedHistory, index: list[Listed], settled: Curves) -> PackedHistory:
    """Load the newest blocks, for their own players, or for everyone if a season softens all."""
    blocks = load_blocks(index)
    softens = any(season.keep < 1 for season in later.seasons)
    ids = players_in(blocks, settled.player_ids.tolist() if softens else ())
    starts = {player_id: later.starts.get(player_id, Start()) for player_id in ids.tolist()}
    return replace(later, blocks=blocks, starts=starts)
