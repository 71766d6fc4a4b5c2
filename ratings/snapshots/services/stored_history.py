"""The packed history that a snapshot was rated from: reading it, and bringing it up to date.

Call these in the transaction that read the snapshot. A stored block never changes, and a snapshot
shares with the one before it every block that no change has touched.
"""

from collections.abc import Iterable, Sequence

from core.bulk import delete_in_steps, insert_rows
from leagues.models import Discipline, HistoryPoint
from leagues.models.leagues import random_token
from ratings.lab.rules.timeline import SeasonStart
from ratings.models import HistoryBlock, RatingSnapshot
from ratings.snapshots.rules.block_index import Gap, Listed, Span, plan
from ratings.snapshots.rules.blocks import Block
from ratings.snapshots.rules.packing import unpack_starts
from ratings.snapshots.rules.replay import PackedHistory
from ratings.snapshots.services.history import history_point, read_blocks

PARTS = ("matches", "sides", "appearances")


def index_of(snapshot: RatingSnapshot) -> list[Listed]:
    return list(map(Listed._make, snapshot.blocks))


def changes_of(snapshot: RatingSnapshot) -> list[Span]:
    return [((a, b), (c, d)) for (a, b), (c, d) in snapshot.changes]


def load_blocks(index: Sequence[Listed]) -> list[Block]:
    rows = HistoryBlock.objects.filter(pk__in=[each.token for each in index])
    found = {token: parts for token, *parts in rows.values_list("pk", *PARTS).iterator(16)}
    return [Block.from_bytes(*found[each.token]) for each in index]


def stored_history(snapshot: RatingSnapshot | None) -> PackedHistory:
    if snapshot is None:
        return PackedHistory([], {})
    seasons = list(map(SeasonStart._make, snapshot.seasons))
    return PackedHistory(load_blocks(index_of(snapshot)), unpack_starts(snapshot.starts), seasons)


def patched_blocks(
    discipline: Discipline, index: Sequence[Listed], changed: Sequence[Span], until: HistoryPoint
) -> dict[Listed, Block]:
    """Load the blocks of an index that still hold, and read the rest of history into new ones."""
    steps = list(plan(index, changed))
    kept = [step for step in steps if isinstance(step, Listed)]
    stored = dict(zip(kept, load_blocks(kept), strict=True))
    blocks: dict[Listed, Block] = {}
    for step in steps:
        if isinstance(step, Gap):
            after, end = (point and history_point(point) for point in step)
            blocks |= with_tokens(read_blocks(discipline, after, min(end or until, until)))
        else:
            blocks[step] = stored[step]
    return blocks


def with_tokens(blocks: Iterable[Block]) -> dict[Listed, Block]:
    return {Listed(random_token(), *block.end): block for block in blocks}


def insert_blocks(snapshot: RatingSnapshot, blocks: Iterable[tuple[Listed, Block]]) -> None:
    rows = ((listed.token, *(part.tobytes() for part in block)) for listed, block in blocks)
    shared = {"discipline_id": snapshot.discipline_id, "made_for": snapshot.pk}
    insert_rows(HistoryBlock, ["token", *PARTS], rows, **shared)


def are_all_stored(index: Sequence[Listed]) -> bool:
    return HistoryBlock.objects.filter(pk__in=[each.token for each in index]).count() == len(index)


def delete_unused_blocks(current: RatingSnapshot) -> None:
    """Delete the blocks of earlier snapshots that this one does not share."""
    # An append may have added to this snapshot's own since it was read, so those are spared.
    earlier = HistoryBlock.objects.filter(discipline=current.discipline_id, made_for__lt=current.pk)
    delete_in_steps(earlier.exclude(pk__in=[each.token for each in index_of(current)]), at_once=50)
