"""Positions as rows of 63-bit integers, so that equal positions are equal rows.

The first word opens with a header: who is alive (16 bits a side), then who acts next (4 bits a
side). HP fields follow. Each counts in the largest unit that divides every wound its character can
take and survive, which fits most battles into one word.
"""

from math import gcd

import numpy as np
from numpy.typing import NDArray

from simulator.battles.rules.combat import BattleOutcome, Position, damage_table
from simulator.battles.rules.scenario import MAX_CHARACTERS, Scenario

Integers = NDArray[np.int64]

LIVING_BITS = MAX_CHARACTERS
LIVING_MASK = (1 << LIVING_BITS) - 1
ACTOR_SHIFT = 2 * LIVING_BITS
ACTOR_BITS = 4
ACTOR_MASK = (1 << ACTOR_BITS) - 1
HEADER_BITS = ACTOR_SHIFT + 2 * ACTOR_BITS
WORD_BITS = 63

# The columns of `Packing.fields`.
WORD, SHIFT, MASK = range(3)


class Packing:
    """The layout of every position that can follow `start`. Lists have an entry for each side."""

    def __init__(self, scenario: Scenario, start: Position) -> None:
        self.scenario = scenario
        self.start = start
        self.multipliers = [len(side.attack_multipliers) for side in scenario.sides]
        self.damage = [np.array(damage_table(scenario, side), np.int64) for side in (0, 1)]
        self._start_hp = [np.array(hp, np.int64) for hp in start.hp]
        self._unit = [self._units_of(side) for side in (0, 1)]
        self._start_units = [-(-self._start_hp[side] // self._unit[side]) for side in (0, 1)]
        self.wounds = [self._wounds_by(side) for side in (0, 1)]
        self.fields = self._lay_out()
        self.words = int(self.fields[1][-1, WORD]) + 1

    def _units_of(self, side: int) -> Integers:
        hp = self.start.hp[side]
        taken = self.damage[1 - side].reshape(-1, len(hp), self.multipliers[1 - side])
        units = [
            gcd(*(int(wound) for wound in taken[:, target].flat if wound < left)) or left or 1
            for target, left in enumerate(hp)
        ]
        return np.array(units, np.int64)

    def _wounds_by(self, side: int) -> Integers:
        """Damage in the target's unit. Rounding up touches only blows that kill outright."""
        return -(-self.damage[side] // self._unit[1 - side].repeat(self.multipliers[side]))

    def _lay_out(self) -> list[Integers]:
        word, shift = 0, HEADER_BITS
        sides = []
        for units in self._start_units:
            fields = []
            for most in units.tolist():
                bits = max(most.bit_length(), 1)
                if shift + bits > WORD_BITS:
                    word, shift = word + 1, 0
                fields.append((word, shift, (1 << bits) - 1))
                shift += bits
            sides.append(np.array(fields, np.int64))
        return sides

    def packed_start(self) -> Integers:
        row = np.zeros(self.words, np.int64)
        for side in (0, 1):
            row[0] |= self.start.next_actor(side) << (ACTOR_SHIFT + side * ACTOR_BITS)
            for number, units in enumerate(self._start_units[side].tolist()):
                word, shift, _ = self.fields[side][number]
                row[word] |= units << shift
                row[0] |= (units > 0) << (side * LIVING_BITS + number)
        return row[np.newaxis]

    def hp(self, positions: Integers, side: int) -> Integers:
        """The HP of a side's characters, a row for each position."""
        fields = self.fields[side]
        units = positions[:, fields[:, WORD]] >> fields[:, SHIFT] & fields[:, MASK]
        lost = (self._start_units[side] - units) * self._unit[side]
        return np.maximum(self._start_hp[side] - lost, 0)

    def move_counts(self, positions: Integers, side: int) -> NDArray[np.uint8]:
        return np.bitwise_count(living(positions, 1 - side)) * np.uint8(self.multipliers[side])

    def outcomes(self, positions: Integers, turn: int) -> NDArray[np.int8]:
        """The `BattleOutcome` of each position after `turn` moves, or 0 if the battle goes on."""
        undecided = BattleOutcome.DRAW if turn >= self.scenario.max_turns else 0
        outcomes = np.full(len(positions), undecided, np.int8)
        outcomes[living(positions, 0) == 0] = BattleOutcome.LOSS
        outcomes[living(positions, 1) == 0] = BattleOutcome.WIN
        return outcomes


def living(positions: Integers, side: int) -> Integers:
    """A bit for each living character of a side."""
    return positions[:, 0] >> (side * LIVING_BITS) & LIVING_MASK


def actors(positions: Integers, side: int) -> Integers:
    """Who acts next for a side. Once that side has won, it is who landed the last blow."""
    return positions[:, 0] >> (ACTOR_SHIFT + side * ACTOR_BITS) & ACTOR_MASK
