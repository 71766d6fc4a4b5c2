"""Writing the matches of any import in bulk: a sheet's, an archive's or a tournament's."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils import timezone

from core.bulk import insert_rows, reserve_ids
from leagues.models import HiddenWrite, Import, Match, Participation
from leagues.rules.results import Result
from leagues.services.hidden_writes import short_write
from leagues.services.matches import DETAIL_FIELDS, detail_values

SIDES_AT_ONCE = 5000

PARTICIPATION_FIELDS = ("match_id", "side", "place", "score", "player_id", "weight")
_MATCH_FIELDS = (
    *("id", "discipline_id", "weight", "fingerprint", "is_void"),
    *("played_at", "first_side_at_home", "is_rated", "event"),
    *DETAIL_FIELDS,
)


class NewMatch(NamedTuple):
    """A settled result, with the id of each name in it. One without a time is dated now."""

    result: Result
    player_ids: Mapping[str, int]
    discipline_id: int
    weight: float = 1.0
    fingerprint: int | None = None
    is_void: bool = False


def write_matches(
    write: HiddenWrite,
    matches: Iterable[NewMatch],
    progress: Callable[[int], None] = lambda written: None,
) -> Sequence[int]:
    """Insert matches, a few thousand sides to each short write, and return their ids in order.

    `matches` is read, and `progress` is called, between transactions, so that checking a file
    keeps no other writer waiting.
    """
    batch = write if isinstance(write, Import) else None
    now, written = timezone.now(), array("q")
    for portion in _portions(matches):
        with short_write(write):
            ids = reserve_ids(Match, len(portion))
            rows, participations = [], []
            for pk, match in zip(ids, portion, strict=True):
                result, player_ids, *stored = match
                about = result.played_at or now, result.first_side_at_home, result.rated
                rows.append((pk, *stored, *about, result.event, *detail_values(result)))
                participations += participation_rows(pk, result, player_ids)
            insert_rows(Match, _MATCH_FIELDS, rows, batch=batch)
            insert_rows(Participation, PARTICIPATION_FIELDS, participations)
        written.extend(ids)
        progress(len(written))
    return written


def participation_rows(
    match_id: int, result: Result, player_ids: Mapping[str, int]
) -> list[tuple[Any, ...]]:
    """Return the `PARTICIPATION_FIELDS` of each player in a settled result."""
    return [
        (match_id, position, side.place, side.score, player_ids[player.name], player.weight)
        for position, side in enumerate(result.sides)
        for player in side.players
    ]


def _portions(matches: Iterable[NewMatch]) -> Iterator[Sequence[NewMatch]]:
    portion, sides = [], 0
    for match in matches:
        portion.append(match)
        sides += len(match.result.sides)
        if sides >= SIDES_AT_ONCE:
            yield portion
            portion, sides = [], 0
    if portion:
        yield portion
