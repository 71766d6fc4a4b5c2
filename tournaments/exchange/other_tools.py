"""Read a tournament from another tool's file, whichever of them wrote it."""

from datetime import datetime, tzinfo

from core.errors import Refusal
from tournaments.exchange.challonge.reading import read_challonge
from tournaments.exchange.imported import Imported
from tournaments.exchange.text import decode
from tournaments.exchange.trf.conversion import from_report
from tournaments.exchange.trf.reading import read_report

MAX_TOURNAMENT_BYTES = 32 * 1024 * 1024
TOO_LARGE = f"A tournament’s file can be at most {MAX_TOURNAMENT_BYTES >> 20} MB."


def read_tournament(
    data: bytes, zone: tzinfo, now: datetime, *, lowest_wins: bool = False
) -> Imported:
    """Challonge's JSON or a TRF. A time that names no zone is in `zone`."""
    try:
        if len(data) > MAX_TOURNAMENT_BYTES:
            raise Refusal(TOO_LARGE)
        # A TRF's lines end in a bare CR, from which an old Mac encoding would be inferred.
        text = decode(data if b"\0" in data else b"\n".join(data.splitlines()))
        if text.lstrip().startswith(("{", "[")):
            return read_challonge(text, zone, now, lowest_wins=lowest_wins)
        return from_report(read_report(text), zone)
    except Refusal as refusal:
        raise Refusal(refusal.message, field="file", details=refusal.details) from None
