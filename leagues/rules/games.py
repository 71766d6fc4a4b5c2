"""Each game's score as one line of text, such as "11-7 9-11 11-5"."""

import re
from collections.abc import Sequence

from core.errors import Refusal
from leagues.rules.results import Games

_POINTS = r"(-?\d{1,10}(?:\.\d+)?(?:e-\d{1,3})?)"
_GAME = re.compile(f"{_POINTS}[-:]{_POINTS}")
_DASHES = str.maketrans("–—−", "---")


def write_games(games: Sequence[Sequence[float]], dash: str = "-") -> str:
    return " ".join(dash.join(f"{points:.15g}" for points in game) for game in games)


def read_games(typed: str) -> Games:
    """Read what `write_games` writes. Commas may part the games, and a colon the sides."""
    text = re.sub(r" ?: ?| - ", ":", " ".join(typed.translate(_DASHES).split()))
    games = [_GAME.fullmatch(word) for word in re.findall(r"[^ ,;]+", text)]
    if not all(games):
        raise Refusal("Type each game's score, as in 11-7 9-11 11-5.", field="games")
    return tuple((float(game[1]), float(game[2])) for game in games if game)
