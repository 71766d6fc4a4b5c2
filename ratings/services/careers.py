"""Loading players' curves. Call these in the snapshot that the `Ratings` were read in."""

from collections.abc import Iterator, Sequence

from django.db.models import BinaryField, F, QuerySet
from django.db.models.functions import Greatest, Length, Substr

from ratings.models import PlayerRecord
from ratings.records.careers import Career
from ratings.records.packing import ENTRY, unpack_entries
from ratings.services.current import Ratings

CURVES_AT_ONCE = 100


def careers_of(
    ratings: Ratings, player_ids: Sequence[int], *, latest: int | None = None
) -> dict[int, Career]:
    """The careers of those who have a rating: whole, or only their `latest` entries."""
    curve: F | Substr = F("curve")
    if latest:
        skipped = Greatest(Length("curve") - (latest + 1) * ENTRY.itemsize, 0)
        curve = Substr("curve", skipped + 1, output_field=BinaryField())  # type: ignore[arg-type]
    found = _records(ratings).filter(player__in=player_ids).values_list("player_id", curve)
    return {player_id: Career(unpack_entries(blob)) for player_id, blob in found}


def every_career(ratings: Ratings) -> Iterator[tuple[int, Career]]:
    """In the order of players' ids, and only a few in memory at a time."""
    curves = _records(ratings).order_by("player_id").values_list("player_id", "curve")
    for player_id, blob in curves.iterator(CURVES_AT_ONCE):
        yield player_id, Career(unpack_entries(blob))


def _records(ratings: Ratings) -> QuerySet[PlayerRecord]:
    return ratings.edition.records.all() if ratings.edition else PlayerRecord.objects.none()
