"""Read a tournament from another tool's file, whichever of them wrote it."""

from contextlib import suppress
from datetime import datetime, tzinfo

from core.errors import Refusal
from core.messages import gettext as _
from exchange.challonge.reading import read_challonge
from exchange.other_tools.reader.imported import ImportedTournament
from exchange.other_tools.reader.notes import names_listed
from exchange.pgn.games import is_pgn
from exchange.text import Lines, encoding_label
from exchange.trf.conversion import from_report
from exchange.trf.reading import read_report

MAX_TOURNAMENT_BYTES = 32 * 1024 * 1024
TOO_LARGE = _("A tournament’s file can be at most %(megabytes)s MB.") % {
    "megabytes": MAX_TOURNAMENT_BYTES >> 20
}


def holds_pgn(data: bytes) -> bool:
    """Tell whether a file is a PGN, which has only games and so is imported as results."""
    with suppress(Refusal):
        return is_pgn(Lines(data))
    return False


def read_tournament(
    data: bytes, zone: tzinfo, now: datetime, *, lowest_wins: bool = False, encoding: str = ""
) -> ImportedTournament:
    """Read Challonge's JSON or a TRF. A time that names no zone is in `zone`."""
    try:
        if len(data) > MAX_TOURNAMENT_BYTES:
            raise Refusal(TOO_LARGE)
        # A TRF's lines end in a bare CR, from which an old Mac encoding would be inferred.
        lines = Lines(data if b"\0" in data else b"\n".join(data.splitlines()), encoding)
        text = "".join(lines)
        if text.lstrip().startswith(("{", "[")):
            imported = read_challonge(text, zone, now, lowest_wins=lowest_wins)
        else:
            imported = from_report(read_report(text), zone, lines.encoding)
    except Refusal as refusal:
        field = "encoding" if refusal.field == "encoding" else "file"
        raise Refusal(refusal.message, field=field, details=refusal.details) from None
    guessed = [name for name in (imported.name, *imported.entrants) if not name.isascii()]
    if lines.encoding and guessed and not encoding:
        note = _(
            "The file is not Unicode, and was read as %(encoding)s. That gave the names %(names)s. "
            "If they are wrong, rename them, or delete the tournament and import it with its "
            "encoding chosen."
        )
        values = {"encoding": encoding_label(lines.encoding), "names": names_listed(guessed)}
        imported.notes.append(note % values)
    return imported
