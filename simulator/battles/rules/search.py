"""`search`: the futures that are left when only the moves that an evaluation keeps are followed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, pairwise

import numpy as np

from simulator.battles.rules import counts
from simulator.battles.rules.combat import BattleOutcome, Line, opening
from simulator.battles.rules.counts import Counts, OutcomeCounts
from simulator.battles.rules.evaluations import Evaluation
from simulator.battles.rules.packed_positions import Integers, Packing, actors
from simulator.battles.rules.position_graph import (
    BUDGET,
    NOWHERE,
    Budget,
    Choices,
    Layer,
    Progress,
    build_layers,
)
from simulator.battles.rules.scenario import Scenario

WINNING_LINES = 5

# The merit of an ending sorts by outcome, then by score. Scores lie well inside half this step.
_OUTCOME_STEP = 1 << 32
_NO_ENDING = 0
_LEAST_WIN = BattleOutcome.WIN * _OUTCOME_STEP - _OUTCOME_STEP // 2
_MOVES_AT_A_TIME = 1 << 18


@dataclass(frozen=True)
class SearchFindings:
    """`last_blows` counts the wins that each of the first side's characters finishes."""

    futures: OutcomeCounts
    pruned: int
    best_line: Line
    winning_lines: list[Line]
    last_blows: list[int]
    positions: int


def search(
    scenario: Scenario,
    evaluations: Sequence[Evaluation],
    budget: Budget = BUDGET,
    progress: Progress | None = None,
) -> SearchFindings:
    packing = Packing(scenario, opening(scenario))
    layers = build_layers(packing, budget, partial(_choose, packing, evaluations), progress)
    futures, pruned = OutcomeCounts(), 0
    last_blows = [0] * len(scenario.sides[0].characters)
    for layer, reaching in _with_counts(layers):
        futures += counts.tally(reaching, layer.outcomes)
        pruned += counts.total(reaching * _moves_left_out(packing, layer))
        won = layer.outcomes == BattleOutcome.WIN
        wins, finishers = reaching[:, won], actors(layer.positions[won], 0)
        for finisher in set(finishers.tolist()):
            last_blows[finisher] += counts.total(wins[:, finishers == finisher])
    merits = _merits(packing, layers)
    return SearchFindings(
        futures=futures,
        pruned=pruned,
        best_line=_best_line(layers, merits),
        winning_lines=list(islice(_winning_lines(packing, layers, merits), WINNING_LINES)),
        last_blows=last_blows,
        positions=sum(len(layer.positions) for layer in layers),
    )


def _choose(
    packing: Packing, evaluations: Sequence[Evaluation], positions: Integers, turn: int
) -> Choices:
    chosen = np.empty((len(positions), packing.damage[turn % 2].shape[1]), np.bool_)
    step = _MOVES_AT_A_TIME // chosen.shape[1]
    for start in range(0, len(positions), step):
        gains, kept = _gains(packing, positions[start : start + step], turn % 2)
        for evaluate in evaluations:
            kept = evaluate(gains, kept, turn + 1)
        chosen[start : start + step] = kept
    return chosen


def _gains(packing: Packing, positions: Integers, side: int) -> tuple[Integers, Choices]:
    """Each move's change to the score, and whether the move is legal."""
    multipliers = packing.multipliers[side]
    hp = packing.hp(positions, 1 - side).repeat(multipliers, axis=1)
    wounds = np.minimum(packing.damage[side][actors(positions, side)], hp)
    if side == 0:
        return wounds, hp > 0
    return -_points(packing.scenario).repeat(multipliers) * (wounds == hp), hp > 0


def _scores(packing: Packing, positions: Integers) -> Integers:
    points = (packing.hp(positions, 0) > 0) @ _points(packing.scenario)
    return points - packing.hp(positions, 1).sum(axis=1)


def _points(scenario: Scenario) -> Integers:
    return np.array([character.points for character in scenario.sides[0].characters], np.int64)


def _with_counts(layers: list[Layer]) -> Iterator[tuple[Layer, Counts]]:
    reaching = counts.one_future()
    yield layers[0], reaching
    for earlier, layer in pairwise(layers):
        reaching = counts.pass_on(reaching, earlier.children, len(layer.positions))
        yield layer, reaching


def _moves_left_out(packing: Packing, layer: Layer) -> Integers:
    legal = packing.move_counts(layer.positions, layer.turn % 2) * (layer.outcomes == 0)
    return legal - np.count_nonzero(layer.children != NOWHERE, axis=1)


def _merits(packing: Packing, layers: list[Layer]) -> list[Integers]:
    """The merit of the best ending that each position can reach.

    Each layer has one more entry, last, where a move that leads NOWHERE finds no ending.
    """
    merits = [np.array([_NO_ENDING], np.int64)]
    for layer in reversed(layers):
        best = np.full(len(layer.positions) + 1, _NO_ENDING, np.int64)
        for children in layer.children.T:
            np.maximum(best[:-1], merits[-1][children], out=best[:-1])
        ended = np.flatnonzero(layer.outcomes)
        outcomes = layer.outcomes[ended].astype(np.int64)
        best[ended] = outcomes * _OUTCOME_STEP + _scores(packing, layer.positions[ended])
        merits.append(best)
    return merits[::-1]


def _best_line(layers: list[Layer], merits: list[Integers]) -> Line:
    if merits[0][0] == _NO_ENDING:
        return ()
    line, row = [], 0
    for layer, later in zip(layers, merits[1:], strict=True):
        if layer.outcomes[row]:
            break
        line.append(int(later[layer.children[row]].argmax()))
        row = layer.children[row, line[-1]]
    return tuple(line)


def _winning_lines(packing: Packing, layers: list[Layer], merits: list[Integers]) -> Iterator[Line]:
    """Wins in the order of their moves, leaving out any whose log would repeat an earlier one."""
    unexplored: list[tuple[Line, int]] = [((), 0)]
    while unexplored:
        line, row = unexplored.pop()
        layer, later = layers[len(line)], merits[len(line) + 1]
        if layer.outcomes[row]:
            yield line
        side = layer.turn % 2
        damage = packing.damage[side][actors(layer.positions[row : row + 1], side)[0]]
        blows: dict[tuple[int, int], int] = {}
        for move in np.flatnonzero(later[layer.children[row]] >= _LEAST_WIN).tolist():
            blows.setdefault((move // packing.multipliers[side], damage[move]), move)
        unexplored += [((*line, m), layer.children[row, m]) for m in reversed(blows.values())]
