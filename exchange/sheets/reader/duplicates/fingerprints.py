"""Tells whether two matches are the same, whichever shape of file each came from."""

from collections.abc import Callable
from hashlib import blake2b

from exchange.sheets.reader.rows.common import remembering
from leagues.rules.names import name_key
from leagues.rules.results import Result, Side


def fingerprinter() -> Callable[[str, Result], int]:
    """Make a function that hashes a discipline's slug and a settled result to 64 signed bits.

    Fingerprints are stored, so what goes into them must never change.
    """
    key_of = remembering(name_key)

    def describe(side: Side) -> str:
        score = "" if side.score is None else float(side.score) + 0.0
        return "\t".join([f"{side.place} {score}", *sorted([key_of(p.name) for p in side.players])])

    def fingerprint(discipline: str, result: Result) -> int:
        # The time on the clock, so that a league can change its time zone between two imports.
        time = result.played_at.replace(tzinfo=None).isoformat() if result.played_at else ""
        text = "\n".join([discipline, time, *sorted(map(describe, result.sides))])
        return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)

    return fingerprint
