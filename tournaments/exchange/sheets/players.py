"""Reads a sheet of players, with any starting ratings."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from core.errors import Refusal
from tournaments.exchange.sheets.cells import Numbers, read_name
from tournaments.exchange.sheets.sheet import Progress, Sheet
from tournaments.exchange.sheets.tables import BadRows, quoted
from tournaments.names import name_key

MAX_PLAYERS = 100_000
RATINGS = ("elo", "mu", "sigma")
# A line that sums up the table, or closes it in a chat message.
_FOOTER = re.compile(r"((grand )?totals?|average):?|```", re.IGNORECASE)

# Those of the three that are given.
Ratings = dict[str, float]


class ReadPlayer(NamedTuple):
    row: int
    name: str
    ratings: Ratings


@dataclass(frozen=True)
class ReadPlayers:
    players: list[ReadPlayer]
    bad_rows: BadRows


def read_players(
    sheet: Sheet, check: Callable[[Ratings], None], progress: Progress | None = None
) -> ReadPlayers:
    sheet.check_layout()
    bad_rows = BadRows()
    numbers = Numbers(sheet, *RATINGS)
    players: dict[str, ReadPlayer] = {}
    for number, cells in sheet.rows(("name", "surname", *RATINGS), bad_rows, progress):
        try:
            name = read_name(" ".join(cells[:2]).strip())
            if _FOOTER.fullmatch(name):
                raise Refusal(f"{quoted(name)} looks like the foot of the table, not a player.")
            values = zip(RATINGS, map(numbers.read, cells[2:], RATINGS), strict=True)
            player = ReadPlayer(number, name, {key: v for key, v in values if v is not None})
            check(player.ratings)
            if (first := players.setdefault(name_key(name), player)) is not player:
                raise Refusal(f"{name} is listed twice, here and in row {first.row}.")
        except Refusal as refusal:
            bad_rows.add(number, refusal.message)
        if len(players) > MAX_PLAYERS:
            raise Refusal(f"A file can list at most {MAX_PLAYERS:,} players.", field="file")
    return ReadPlayers(list(players.values()), bad_rows)
