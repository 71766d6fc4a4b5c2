"""The moves that the futures explorer offers, each with its outlook."""

from dataclasses import dataclass
from typing import Any

from simulator.battles.presenters.arena import LogLine, log_line
from simulator.battles.rules.combat import Position
from simulator.battles.rules.lookahead import BATTLES_FOR_A_MOVE, Outlooks, PositionOutlook
from simulator.battles.rules.scenario import Scenario

# Where every chance is below this, bars are drawn against the largest, or none would show.
_MAGNIFY_BELOW = 0.05


@dataclass(frozen=True)
class MoveOption:
    entry: LogLine
    outlook: PositionOutlook
    bar: float
    is_best: bool


def moves_context(scenario: Scenario, position: Position, outlooks: Outlooks) -> dict[str, Any]:
    here, moves = outlooks
    chances = [outlook.win_chance for outlook in moves.values()]
    best = min(chances) if position.mover else max(chances)
    has_best = here.exact is not None and min(chances) < max(chances)
    scale = max(chances) if 0 < max(chances) < _MAGNIFY_BELOW else 1
    options = [
        MoveOption(
            log_line(scenario, position, move),
            outlook,
            bar=outlook.win_chance / scale,
            is_best=has_best and outlook.win_chance == best,
        )
        for move, outlook in sorted(moves.items())
    ]
    return {
        "here": here,
        "options": options,
        "is_magnified": scale != 1,
        "battles_for_a_move": BATTLES_FOR_A_MOVE,
    }
