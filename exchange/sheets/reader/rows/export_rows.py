"""Lays matches out with a row for each participant, as the reader of that shape takes them back."""

from collections.abc import Iterator, Sequence

from core.csv_files import Cell
from leagues.rules.results import Result
from leagues.rules.scores import write_games

_FIRST_COLUMNS = (
    *("match", "date", "side", "player", "place", "score", "weight"),
    *("neutral", "rated", "match_weight", "event"),
)


def match_header(*, with_discipline: bool) -> list[str]:
    return [*_FIRST_COLUMNS, *["discipline"] * with_discipline, "round", "games", "ending"]


def is_export(headers: Sequence[str]) -> bool:
    return tuple(headers[: len(_FIRST_COLUMNS)]) == _FIRST_COLUMNS


def participant_rows(
    number: int, result: Result, weight: float, discipline: str = ""
) -> Iterator[list[Cell]]:
    # With its offset the time is exact, and Excel leaves it alone when the file is saved again.
    time = result.played_at.isoformat(sep=" ") if result.played_at else ""
    games = write_games(result.games)
    about: list[Cell] = [
        _yes_or_no(not result.first_side_at_home),
        _yes_or_no(result.rated),
        weight,
        result.event,
        *([discipline] if discipline else []),
        result.round,
        # Without brackets, Excel would take 11-7 for a date.
        f"[{games}]" if len(result.games) == 1 else games,
        result.outcome.value,
    ]
    for position, side in enumerate(result.sides, start=1):
        for player in side.players:
            yield [
                number,
                time,
                position,
                player.name,
                side.place,
                side.score,
                player.weight,
                *about,
            ]


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"
