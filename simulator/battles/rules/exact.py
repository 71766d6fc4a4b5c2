"""`exact`: every future counted and every chance worked out, by merging equal positions."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from core.compiled import compiled
from simulator.battles.rules import counts
from simulator.battles.rules.combat import BattleOutcome, Line, opening
from simulator.battles.rules.counts import OutcomeCounts
from simulator.battles.rules.packed_positions import Packing, living
from simulator.battles.rules.position_graph import BUDGET, Budget, Layer, Progress, build_layers
from simulator.battles.rules.scenario import Scenario

Chances = NDArray[np.float64]

# The columns of a layer's win chances.
RANDOM, BEST_VS_RANDOM, BEST_VS_BEST = range(3)


@dataclass(frozen=True)
class WinChance:
    """The first side's chance, as each side plays at random or at its best."""

    random: float
    best_vs_random: float
    best_vs_best: float


@dataclass(frozen=True)
class Turn:
    """The futures that last to a turn, and the chance that random play ends on it."""

    number: int
    positions: int
    futures: int
    ended: OutcomeCounts
    win: float
    loss: float
    draw: float


@dataclass(frozen=True)
class Solution:
    futures: OutcomeCounts
    win_chance: WinChance
    shortest_win: Line | None
    turns: list[Turn]
    survival: list[list[float]]
    positions: int

    @property
    def random_play(self) -> list[float]:
        """The chances of a win, a loss and a draw, scaled so that rounding spoils no certainty."""
        ends = np.sum([(turn.win, turn.loss, turn.draw) for turn in self.turns], axis=0)
        return (ends / ends.sum()).tolist()


def solve(
    scenario: Scenario, budget: Budget = BUDGET, progress: Progress | None = None
) -> Solution:
    packing = Packing(scenario, opening(scenario))
    layers = build_layers(packing, budget, progress=progress)
    turns, survival = _walk_forwards(packing, layers)
    chances = no_chances()
    for layer in reversed(layers):
        chances = chances_before(layer, chances)
    return Solution(
        futures=sum((turn.ended for turn in turns), OutcomeCounts()),
        win_chance=WinChance(*chances[0].tolist()),
        shortest_win=_shortest_win(layers),
        turns=turns,
        survival=survival,
        positions=sum(len(layer.positions) for layer in layers),
    )


def no_chances() -> Chances:
    """The win chances of the empty layer that follows the last."""
    return np.empty((0, 3))


def chances_before(layer: Layer, later: Chances) -> Chances:
    """The three win chances of each position of a layer, given those of the next."""
    chances = np.empty((len(layer.positions), 3))
    _back_up(
        layer.children, layer.outcomes == BattleOutcome.WIN, layer.turn % 2 == 0, later, chances
    )
    return chances


def _walk_forwards(packing: Packing, layers: list[Layer]) -> tuple[list[Turn], list[list[float]]]:
    """What happens on each turn, and each character's chance to survive random play."""
    futures, reach = counts.one_future(), np.ones(1)
    turns = []
    survival = [np.zeros((2, len(side.characters))) for side in packing.scenario.sides]
    for earlier, layer in pairwise(layers):
        size = len(layer.positions)
        futures = counts.pass_on(futures, earlier.children, size)
        moves = packing.move_counts(earlier.positions, earlier.turn % 2)
        reach = counts.spread(reach / moves.clip(min=1), earlier.children, size)
        ended = np.flatnonzero(layer.outcomes != 0)
        ends = np.bincount(layer.outcomes[ended], reach[ended], minlength=len(BattleOutcome) + 1)
        turns.append(
            Turn(
                number=layer.turn,
                positions=size,
                futures=counts.total(futures),
                ended=counts.tally(futures, layer.outcomes),
                win=float(ends[BattleOutcome.WIN]),
                loss=float(ends[BattleOutcome.LOSS]),
                draw=float(ends[BattleOutcome.DRAW]),
            )
        )
        for side, (lives, falls) in enumerate(survival):
            bits = living(layer.positions[ended], side)[:, np.newaxis] >> np.arange(len(lives)) & 1
            lives += np.einsum("p,pc->c", reach[ended], bits)
            falls += np.einsum("p,pc->c", reach[ended], 1 - bits)
    return turns, [(lives / (lives + falls)).tolist() for lives, falls in survival]


def _shortest_win(layers: list[Layer]) -> Line | None:
    for depth, layer in enumerate(layers):
        if len(wins := np.flatnonzero(layer.outcomes == BattleOutcome.WIN)):
            return _line_to(layers[:depth], int(wins[0]))
    return None


def _line_to(earlier_layers: list[Layer], row: int) -> Line:
    moves = []
    for layer in reversed(earlier_layers):
        row, move = divmod(int((layer.children == row).argmax()), layer.children.shape[1])
        moves.append(move)
    return tuple(reversed(moves))


@compiled
def _back_up(
    children: NDArray[np.int32],
    won: NDArray[np.bool_],
    first_side_moves: bool,
    later: Chances,
    chances: Chances,
) -> None:
    for row in range(len(children)):
        moves = 0
        random_sum = mixed_sum = mixed_best = duel_best = 0.0
        duel_worst = 1.0
        for move in range(children.shape[1]):
            child = children[row, move]
            if child >= 0:
                moves += 1
                random_sum += later[child, RANDOM]
                mixed_sum += later[child, BEST_VS_RANDOM]
                mixed_best = max(mixed_best, later[child, BEST_VS_RANDOM])
                duel_best = max(duel_best, later[child, BEST_VS_BEST])
                duel_worst = min(duel_worst, later[child, BEST_VS_BEST])
        if moves == 0:
            for column in range(3):
                chances[row, column] = won[row]
        else:
            chances[row, RANDOM] = random_sum / moves
            chances[row, BEST_VS_RANDOM] = mixed_best if first_side_moves else mixed_sum / moves
            chances[row, BEST_VS_BEST] = duel_best if first_side_moves else duel_worst
