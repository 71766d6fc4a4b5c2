"""One display of each version of a tournament, for everyone who looks at it in this process."""

import threading
import time
from typing import NamedTuple

from django.utils.translation import get_language

from tournaments.models import Tournament
from tournaments.presenters.tournament import TournamentDisplay
from tournaments.services.loading import KeptRows, reload

# Long enough for every open page to have polled. It also bounds the age of words such as "today".
SECONDS_KEPT = 30
# Fixtures and entrants, which take a few kilobytes each. A display's drawings count as some more.
MOST_ROWS_KEPT, ROWS_FOR_ITSELF = 25_000, 100


class Kept(NamedTuple):
    version: str
    expires: float
    size: int
    rows: KeptRows
    display: TournamentDisplay


_kept: dict[tuple[int, str | None], Kept] = {}
_lock = threading.Lock()


def display_of(tournament: Tournament) -> TournamentDisplay:
    """Give a display that other threads share, so change nothing in it.

    The tournament's league must have been read with it or before it, and not inside an edit.
    """
    key, version = (tournament.pk, get_language()), tournament.league.version_of(tournament.part)
    kept = _kept.get(key)
    if kept is None or kept.version != version or kept.expires < time.monotonic():
        loaded, rows = reload(tournament, kept.rows if kept else None)
        size = len(loaded.fixtures) + len(loaded.entrants) + ROWS_FOR_ITSELF
        expires = time.monotonic() + SECONDS_KEPT
        kept = Kept(version, expires, size, rows, TournamentDisplay(loaded))
        _keep(key, kept)
    return kept.display


def _keep(key: tuple[int, str | None], newest: Kept) -> None:
    with _lock:
        _kept.pop(key, None)
        size = newest.size + sum(each.size for each in _kept.values())
        while _kept and size > MOST_ROWS_KEPT:
            size -= _kept.pop(next(iter(_kept))).size
        _kept[key] = newest
