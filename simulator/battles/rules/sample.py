"""`sample`: seeded battles, played in compiled code.

A battle's dice depend on the seed and its number alone, so any split of the work gives one answer.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from math import sqrt
from operator import add
from statistics import NormalDist

import numpy as np

from core.errors import Refusal
from core.messages import gettext as _
from simulator.battles.rules import sample_kernel
from simulator.battles.rules.combat import BattleOutcome, Line, Position, damage_table, opening
from simulator.battles.rules.counts import OutcomeCounts
from simulator.battles.rules.packed_positions import Integers
from simulator.battles.rules.scenario import MAX_CHARACTERS, Scenario

MAX_BATTLES = 1_000_000_000
MAX_SEED = 2**63 - 1
DEFAULT_BATTLES = 1_000_000

_SMALL_BATCH = 10_000
_STEPS_IN_A_CHUNK = 200_000_000


class Tactic(StrEnum):
    """A side picks evenly among all moves, those that take most HP, or those at the least HP."""

    RANDOM = "random"
    GREEDY = "greedy"
    WEAKEST = "weakest"


Tactics = tuple[Tactic, Tactic]
AT_RANDOM: Tactics = (Tactic.RANDOM, Tactic.RANDOM)


@dataclass(frozen=True)
class SampleOptions:
    battles: int = DEFAULT_BATTLES
    seed: int = 0
    tactics: Tactics = AT_RANDOM

    def __post_init__(self) -> None:
        if not 1 <= self.battles <= MAX_BATTLES:
            message = _("Play from 1 to %(most)s battles.") % {"most": MAX_BATTLES}
            raise Refusal(message, field="battles")
        if not 0 <= self.seed <= MAX_SEED:
            message = _("The seed must be from 0 to %(most)s.") % {"most": MAX_SEED}
            raise Refusal(message, field="seed")

    def chunks(self, scenario: Scenario) -> Iterator[range]:
        """Split the battles' numbers into short tasks, and into several where that is worth it."""
        size = min(self.largest_chunk(scenario), max(self.battles // 12, _SMALL_BATCH))
        return (range(self.battles)[start : start + size] for start in range(0, self.battles, size))

    def largest_chunk(self, scenario: Scenario) -> int:
        """Return how many battles fit in one task.

        A tactic weighs every move, where random play takes one step a turn.
        """
        steps = max(
            1 if tactic == Tactic.RANDOM else len(damage_table(scenario, side)[0])
            for side, tactic in enumerate(self.tactics)
        )
        return _STEPS_IN_A_CHUNK // (scenario.max_turns * steps)


@dataclass(frozen=True)
class Sample:
    """`endings[turn]` is the wins, losses and draws on a turn; `survivors` is by side."""

    endings: list[list[int]]
    survivors: list[list[int]]

    @property
    def tally(self) -> OutcomeCounts:
        return OutcomeCounts(*(sum(column) for column in zip(*self.endings, strict=True)))

    @property
    def survival(self) -> list[list[float]]:
        battles = self.tally.total
        return [[count / battles for count in side] for side in self.survivors]

    def __add__(self, other: "Sample") -> "Sample":
        return Sample(_sums(self.endings, other.endings), _sums(self.survivors, other.survivors))


def sample(
    scenario: Scenario,
    battles: range,
    seed: int,
    tactics: Tactics = AT_RANDOM,
    start: Position | None = None,
) -> Sample:
    """Play the battles with these numbers, from the opening or from an unfinished position."""
    return _play(scenario, battles, seed, tactics, start or opening(scenario))[0]


def fight(scenario: Scenario, seed: int, tactics: Tactics = AT_RANDOM, number: int = 0) -> Line:
    """Play one seeded battle, and return its moves."""
    played, moves = _play(scenario, range(number, number + 1), seed, tactics, opening(scenario))
    last_turn = next(turn for turn, ended in enumerate(played.endings) if any(ended))
    return tuple(moves[:last_turn].tolist())


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Return the 95% score interval, which stays valid at and near 0 and 1."""
    z = NormalDist().inv_cdf(0.975)
    centre = successes + z * z / 2
    spread = z * sqrt(successes * (trials - successes) / trials + z * z / 4)
    low, high = (centre - spread) / (trials + z * z), (centre + spread) / (trials + z * z)
    return (low if successes else 0.0, high if successes < trials else 1.0)


def first_battle(
    scenario: Scenario, battles: range, seed: int, tactics: Tactics, ending: BattleOutcome
) -> int:
    """Find the first battle to end this way, in a range that is known to have one."""
    while len(battles) > 1:
        head = battles[: min(len(battles) // 2, _SMALL_BATCH)]
        found = sample(scenario, head, seed, tactics).tally.of(ending)
        battles = head if found else battles[len(head) :]
    return battles[0]


def _sums(first: list[list[int]], second: list[list[int]]) -> list[list[int]]:
    return [list(map(add, *rows)) for rows in zip(first, second, strict=True)]


_TACTIC_CODES = {
    Tactic.RANDOM: sample_kernel.RANDOM,
    Tactic.GREEDY: sample_kernel.GREEDY,
    Tactic.WEAKEST: sample_kernel.WEAKEST,
}


def _play(
    scenario: Scenario, battles: range, seed: int, tactics: Tactics, start: Position
) -> tuple[Sample, Integers]:
    """The sample, and the moves if it is of a single battle."""
    sides = np.zeros((2, 4), np.int64)
    hp = np.zeros((2, MAX_CHARACTERS), np.int64)
    damage = np.zeros((2, MAX_CHARACTERS, sample_kernel.MAX_MOVES), np.int64)
    for number, side in enumerate(scenario.sides):
        tactic = _TACTIC_CODES[tactics[number]]
        sides[number] = (*_queue(start, number), len(side.attack_multipliers), tactic)
        hp[number, : len(side.characters)] = start.hp[number]
        table = damage_table(scenario, number)
        damage[number, : len(table), : len(table[0])] = table
    endings = np.zeros((scenario.max_turns + 1, len(BattleOutcome)), np.int64)
    survivors = np.zeros_like(hp)
    moves = np.zeros(scenario.max_turns, np.int64)
    sample_kernel.play_battles(
        sides, hp, damage.reshape(2, -1), start.turn, seed & MAX_SEED, battles.start, battles.stop,
        endings, survivors, moves,
    )  # fmt: skip
    by_side = [survivors[side, : len(start.hp[side])].tolist() for side in (0, 1)]
    return Sample(endings.tolist(), by_side), moves


def _queue(position: Position, side: int) -> tuple[int, int]:
    living = [number for number, hp in enumerate(position.hp[side]) if hp]
    living.sort(key=lambda number: number < position.next_actor(side))
    queue = sum(number << 4 * place for place, number in enumerate(living))
    return int(np.uint64(queue).view(np.int64)), len(living)
