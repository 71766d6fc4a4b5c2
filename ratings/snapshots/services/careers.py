"""Loading players' curves. Call these in the transaction that read the `Ratings`."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from django.db.models import BinaryField, F, QuerySet
from django.db.models.functions import Greatest, Length, Substr

from ratings.leaderboards.rules.careers import Career
from ratings.models import PlayerRating
from ratings.snapshots.rules.packing import ENTRY, Entries, unpack_entries
from ratings.snapshots.services.current import Ratings
from ratings.systems.history import Integers

CURVES_AT_ONCE = 100


def careers_of(
    ratings: Ratings, player_ids: Sequence[int], *, latest: int | None = None
) -> dict[int, Career]:
    """Return the careers of those who have a rating: whole, or only their `latest` entries."""
    curve: F | Substr = F("curve")
    if latest:
        skipped = Greatest(Length("curve") - (latest + 1) * ENTRY.itemsize, 0)
        curve = Substr("curve", skipped + 1, output_field=BinaryField())  # type: ignore[arg-type]
    found = _player_ratings(ratings).filter(player__in=player_ids).values_list("player_id", curve)
    return {player_id: Career(unpack_entries(blob)) for player_id, blob in found}


def every_career(ratings: Ratings) -> Iterator[tuple[int, Career]]:
    """Load every career, in the order of players' ids, and only a few at a time."""
    for player_id, blob in _every_curve(ratings):
        yield player_id, Career(unpack_entries(blob))


def last_entries_before(ratings: Ratings, time: float) -> tuple[Integers, Entries]:
    """Load the ids of those who had played by then, in order, and the entry each stood at."""
    curves = _every_curve(ratings)
    player_ids, found = [np.empty(0, np.int64)], [unpack_entries(b"")]
    while lot := list(islice(curves, CURVES_AT_ONCE)):
        ids, blobs = zip(*lot, strict=True)
        entries = unpack_entries(b"".join(blobs))
        # Every curve opens with its player's start, which is before all time.
        starts = np.flatnonzero(entries["time"] == -np.inf)
        steps = np.add.reduceat(entries["time"] < time, starts, dtype=np.int64) - 1
        player_ids.append(np.array(ids)[steps > 0])
        found.append(entries[(starts + steps)[steps > 0]])
    return np.concatenate(player_ids), np.concatenate(found)


def _every_curve(ratings: Ratings) -> Iterator[tuple[int, bytes | memoryview]]:
    curves = _player_ratings(ratings).order_by("player_id").values_list("player_id", "curve")
    return curves.iterator(CURVES_AT_ONCE)


def _player_ratings(ratings: Ratings) -> QuerySet[PlayerRating]:
    return (
        ratings.snapshot.player_ratings.all() if ratings.snapshot else PlayerRating.objects.none()
    )
