"""Reads a sheet of players, with any starting ratings."""

from dataclasses import dataclass
from typing import NamedTuple

from core.errors import Refusal
from tournaments.exchange.sheets.cells import Numbers, read_name
from tournaments.exchange.sheets.sheet import Progress, Sheet
from tournaments.exchange.sheets.tables import BadRows
from tournaments.names import name_key

_RATINGS = ("elo", "mu", "sigma")


class ReadPlayer(NamedTuple):
    row: int
    name: str
    elo: float | None
    mu: float | None
    sigma: float | None


@dataclass(frozen=True)
class ReadPlayers:
    players: list[ReadPlayer]
    bad_rows: BadRows


def read_players(sheet: Sheet, progress: Progress | None = None) -> ReadPlayers:
    sheet.check_layout()
    bad_rows = BadRows()
    numbers = Numbers(sheet, *_RATINGS)
    players: dict[str, ReadPlayer] = {}
    for number, cells in sheet.rows(("name", "surname", *_RATINGS), bad_rows, progress):
        try:
            name = read_name(" ".join(cells[:2]).strip())
            player = ReadPlayer(number, name, *map(numbers.read, cells[2:], _RATINGS))
            if player.sigma is not None and player.sigma <= 0:
                raise Refusal("Sigma must be above 0.")
            if (first := players.setdefault(name_key(name), player)) is not player:
                raise Refusal(f"{name} is listed twice, here and in row {first.row}.")
        except Refusal as refusal:
            bad_rows.add(number, refusal.message)
    return ReadPlayers(list(players.values()), bad_rows)
