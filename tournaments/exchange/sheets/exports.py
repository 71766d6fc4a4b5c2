"""Lays matches out with a row for each participant, as the reader of that shape takes them back."""

from collections.abc import Iterator

from tournaments.exchange.sheets.writing import Cell
from tournaments.results import Result

MATCH_HEADER = (
    *("match", "date", "side", "player", "place", "score", "weight"),
    *("neutral", "rated", "match_weight", "event"),
)


def participant_rows(number: int, result: Result, weight: float) -> Iterator[list[Cell]]:
    # With its offset the time is exact, and Excel leaves it alone when the file is saved again.
    time = result.played_at.isoformat(sep=" ") if result.played_at else ""
    about: list[Cell] = [
        _yes_or_no(not result.first_side_at_home),
        _yes_or_no(result.rated),
        weight,
    ]
    for position, side in enumerate(result.sides, start=1):
        for player in side.players:
            played: list[Cell] = [position, player.name, side.place, side.score, player.weight]
            yield [number, time, *played, *about, result.event]


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"
