"""What lies behind each move from a position: a chart of the next few turns, for the explorer."""

from dataclasses import dataclass, field

import numpy as np

from simulator.battles.rules import counts
from simulator.battles.rules.exact import WinChance, chances_before, no_chances
from simulator.battles.rules.graph import BUDGET, NOWHERE, Budget, Layer, OverBudget, build_layers
from simulator.battles.rules.packing import Packing
from simulator.battles.rules.rules import BattleOutcome, Line, Position, legal_moves, outcome, play
from simulator.battles.rules.sample import sample
from simulator.battles.rules.scenario import Scenario

BATTLES_FOR_A_MOVE = 10_000

# A chart reaches as many turns ahead as fit in this many moves, and always the next turn.
_CHARTED_MOVES = 12_000
CHARTED_TURNS = 24


@dataclass(frozen=True)
class PositionOutlook:
    """The futures behind a position or, where they are too many, a sample of battles from it.

    `onward` maps each move to a place in the chart, and is empty at the chart's edge.
    """

    wins: int
    total: int
    exact: WinChance | None
    onward: dict[int, int] = field(default_factory=dict)

    @property
    def win_chance(self) -> float:
        return self.exact.random if self.exact else self.wins / self.total


Chart = list[PositionOutlook]


def draw_chart(scenario: Scenario, start: Position, budget: Budget = BUDGET) -> Chart:
    """The outlook of `start`, which comes first, and of the positions soon after it."""
    try:
        return _counted_chart(build_layers(Packing(scenario, start), budget))
    except OverBudget:
        return _sampled_chart(scenario, start)


def look_up(chart: Chart, line: Line) -> tuple[PositionOutlook, dict[int, PositionOutlook]] | None:
    """The outlook after a legal line from the chart's start, and that of each move from there."""
    here = chart[0]
    for move in line:
        if not here.onward:
            return None
        here = chart[here.onward[move]]
    moves = {move: chart[place] for move, place in here.onward.items()}
    return (here, moves) if moves else None


def _counted_chart(layers: list[Layer]) -> Chart:
    sizes = np.cumsum([layer.children.size for layer in layers[:CHARTED_TURNS]])
    depth = max(int(np.searchsorted(sizes, _CHARTED_MOVES)), 2)
    first_places = np.cumsum([len(layer.positions) for layer in layers]).tolist()
    chances, wins, futures = no_chances(), counts.no_futures(), counts.no_futures()
    chart: Chart = []
    for index, layer in reversed(list(enumerate(layers))):
        chances = chances_before(layer, chances)
        wins = counts.pass_back(wins, layer.children, layer.outcomes == BattleOutcome.WIN)
        futures = counts.pass_back(futures, layer.children, layer.outcomes != 0)
        if index < depth:
            chart[:0] = [
                PositionOutlook(
                    wins=counts.total(wins[:, row]),
                    total=counts.total(futures[:, row]),
                    exact=WinChance(*chances[row].tolist()),
                    onward=_onward(children, first_places[index]) if index < depth - 1 else {},
                )
                for row, children in enumerate(layer.children.tolist())
            ]
    return chart


def _onward(children: list[int], first_place: int) -> dict[int, int]:
    return {move: first_place + child for move, child in enumerate(children) if child != NOWHERE}


def _sampled_chart(scenario: Scenario, start: Position) -> Chart:
    moves = legal_moves(scenario, start)
    wins = [_sampled_wins(scenario, play(scenario, start, move).after, move) for move in moves]
    onward = {move: place for place, move in enumerate(moves, start=1)}
    here = PositionOutlook(sum(wins), BATTLES_FOR_A_MOVE * len(moves), None, onward)
    return [here, *(PositionOutlook(won, BATTLES_FOR_A_MOVE, None) for won in wins)]


def _sampled_wins(scenario: Scenario, position: Position, seed: int) -> int:
    if ending := outcome(scenario, position):
        return BATTLES_FOR_A_MOVE * (ending == BattleOutcome.WIN)
    return sample(scenario, range(BATTLES_FOR_A_MOVE), seed, start=position).tally.wins
