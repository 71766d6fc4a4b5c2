"""The futures of a battle as a graph: a layer of distinct positions for each turn."""

from collections.abc import Callable
from dataclasses import dataclass
from math import log2

import numpy as np
from numpy.typing import NDArray

from core.compiled import compiled, inlined
from core.errors import Refusal
from core.messages import gettext as _
from simulator.battles.rules.counts import bytes_to_count
from simulator.battles.rules.packed_positions import (
    ACTOR_BITS,
    ACTOR_MASK,
    ACTOR_SHIFT,
    LIVING_BITS,
    LIVING_MASK,
    MASK,
    SHIFT,
    WORD,
    Integers,
    Packing,
)

NOWHERE = -1
_OUT_OF_ROOM = -1
_GOLDEN_RATIO = 0x9E3779B97F4A7C15 - (1 << 64)

Choices = NDArray[np.bool_]
Chooser = Callable[[Integers, int], Choices]
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Budget:
    positions: int
    megabytes: int


BUDGET = Budget(positions=5_000_000, megabytes=256)


class OverBudget(Refusal):
    def __init__(self, budget: Budget, turn: int) -> None:
        message = _(
            "This battle is too big to count: by turn %(turn)d it needs more than "
            "%(positions)s positions or %(megabytes)d MB. "
            "Use the method “sample” instead, or a search that keeps fewer moves."
        )
        values = {"turn": turn, "positions": budget.positions, "megabytes": budget.megabytes}
        super().__init__(message % values, field="method")


@dataclass(frozen=True)
class Layer:
    """The positions after `turn` moves.

    `children[position, move]` is a row of the next layer, or NOWHERE for a move not played.
    """

    turn: int
    positions: Integers
    outcomes: NDArray[np.int8]
    children: NDArray[np.int32]


def build_layers(
    packing: Packing,
    budget: Budget = BUDGET,
    choose: Chooser | None = None,
    progress: Progress | None = None,
) -> list[Layer]:
    """Find every position that the chosen moves reach; without `choose`, that any move reaches.

    `progress` is called with the turn and the number of positions so far.
    """
    layers = []
    positions, turn = packing.packed_start(), packing.start.turn
    seen, spare, count_bits = 0, budget.megabytes << 20, 0.0
    while len(positions):
        moves, next_moves = (packing.damage[side % 2].shape[1] for side in (turn, turn + 1))
        seen += len(positions)
        spare -= len(positions) * _bytes_to_keep(packing, moves)
        count_bits += log2(moves)
        each = _bytes_to_keep(packing, next_moves) + _bytes_to_work(packing, count_bits)
        most = max(min(budget.positions - seen, spare // each), 0)
        outcomes = packing.outcomes(positions, turn)
        chosen = choose(positions, turn) if choose else np.ones((len(positions), moves), np.bool_)
        chosen[outcomes != 0] = False
        children, following = _next_layer(packing, positions, turn % 2, chosen, most)
        if following is None:
            raise OverBudget(budget, turn + 1)
        layers.append(Layer(turn, positions, outcomes, children))
        if progress:
            progress(turn, seen)
        positions, turn = following, turn + 1
    return layers


def _bytes_to_keep(packing: Packing, moves: int) -> int:
    """What a position takes in its layer, with the flags that choose among its moves."""
    return 8 * packing.words + 1 + 5 * moves


def _bytes_to_work(packing: Packing, count_bits: float) -> int:
    """What a position takes for a moment: first in the hash table, later for counts and chances."""
    return max(8 * packing.words + 16, bytes_to_count(count_bits) + 48)


def _next_layer(
    packing: Packing, positions: Integers, side: int, chosen: Choices, most: int
) -> tuple[NDArray[np.int32], Integers | None]:
    """Where each chosen move leads, and the positions there unless they are more than `most`."""
    children = np.full(chosen.shape, NOWHERE, np.int32)
    # A table that fits the layer stays in the processor's cache, so guess small and try again.
    room = min(2 * len(positions) + 256, most)
    while True:
        found = np.empty((room + 1, packing.words), np.int64)
        table = np.full(2 << room.bit_length(), NOWHERE, np.int32)
        wounds, fields = packing.wounds[side], packing.fields[1 - side]
        count = _expand(positions, side, chosen, wounds, fields, children, found, table)
        if count != _OUT_OF_ROOM:
            return children, found[:count].copy()
        if room == most:
            return children, None
        room = min(4 * room, most)


@compiled
def _expand(
    positions: Integers,
    side: int,
    chosen: Choices,
    wounds: Integers,
    fields: Integers,
    children: NDArray[np.int32],
    found: Integers,
    table: NDArray[np.int32],
) -> int:
    """Play the chosen moves, gather the distinct results in `found`, and return their number.

    Each result is built in the first free row of `found`, and keeps that row only if the hash
    table does not know it. It is one function because passing arrays on costs more than a move.
    """
    words, multipliers = positions.shape[1], wounds.shape[1] // len(fields)
    own_living_at, enemy_living_at = side * LIVING_BITS, (1 - side) * LIVING_BITS
    own_actor_at = ACTOR_SHIFT + side * ACTOR_BITS
    enemy_actor_at = ACTOR_SHIFT + (1 - side) * ACTOR_BITS
    last_slot = len(table) - 1
    count = 0
    for row in range(len(positions)):
        header = positions[row, 0]
        actor = header >> own_actor_at & ACTOR_MASK
        enemy_actor = header >> enemy_actor_at & ACTOR_MASK
        enemies = header >> enemy_living_at & LIVING_MASK
        successor = _first_living(header >> own_living_at & LIVING_MASK, actor + 1)
        rotation = (actor ^ successor) << own_actor_at
        waiting = enemies
        while waiting:
            target = _first_living(waiting, 0)
            waiting &= waiting - 1
            word, shift = fields[target, WORD], fields[target, SHIFT] & 63
            hp = positions[row, np.uint64(word)] >> shift & fields[target, MASK]
            last_wound, child = -1, NOWHERE
            for choice in range(multipliers):
                move = np.uint64(target * multipliers + choice)
                if not chosen[row, move]:
                    continue
                wound = min(wounds[actor, move], hp)
                if wound != last_wound:
                    last_wound = wound
                    head = header ^ rotation
                    if wound == hp:
                        survivors = enemies ^ 1 << target
                        heir = _first_living(survivors, enemy_actor)
                        head = (head if survivors else header) ^ 1 << target << enemy_living_at
                        head ^= (enemy_actor ^ heir) << enemy_actor_at
                    head -= (wound << shift) * (word == 0)
                    free = np.uint64(count)
                    found[free, 0] = head
                    digest = (head ^ head >> 32) * _GOLDEN_RATIO
                    for index in range(1, words):
                        value = positions[row, index] - (wound << shift) * (index == word)
                        found[free, index] = value
                        digest = (digest ^ value ^ value >> 32) * _GOLDEN_RATIO
                    slot = digest >> 36
                    while True:
                        child = table[np.uint64(slot & last_slot)]
                        if child == NOWHERE:
                            child = table[np.uint64(slot & last_slot)] = count
                            count += 1
                            break
                        difference = found[np.uint64(child), 0] ^ head
                        for index in range(1, words):
                            difference |= found[child, index] ^ found[free, index]
                        if difference == 0:
                            break
                        slot += 1
                    if count == len(found):
                        return _OUT_OF_ROOM
                children[row, move] = child
    return count


@inlined
def _first_living(living: int, start: int) -> int:
    """The first living character from `start` on, wrapping round; 0 if there is none."""
    later = living >> start << start
    candidates = later if later else living
    lowest = candidates & -candidates
    return (
        (lowest & 0xFF00 != 0) * 8
        + (lowest & 0xF0F0 != 0) * 4
        + (lowest & 0xCCCC != 0) * 2
        + (lowest & 0xAAAA != 0)
    )
