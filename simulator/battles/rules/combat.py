"""The rules of a battle, one move at a time, for replays and for whoever wants to read them.

A move is a number: `target * len(attack_multipliers) + multiplier`, both counted from 0, so that
moves sort as the rules order them. A line is the moves of a battle from its first turn.
"""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from core.errors import Refusal
from core.messages import gettext as _
from simulator.battles.rules.scenario import BattleSide, Character, Scenario

Line = tuple[int, ...]


class BattleOutcome(IntEnum):
    """How a battle ends for the first side, from worst to best."""

    LOSS = 1
    DRAW = 2
    WIN = 3


@dataclass(frozen=True)
class Position:
    """The state of a battle after `turn` moves. Each pair has an entry for each side."""

    turn: int
    hp: tuple[tuple[int, ...], ...]
    last_actors: tuple[int, ...]

    @property
    def mover(self) -> int:
        return self.turn % 2

    def next_actor(self, side: int) -> int:
        """The first living character after the side's last actor, wrapping round."""
        living = [number for number, hp in enumerate(self.hp[side]) if hp]
        later = [number for number in living if number > self.last_actors[side]]
        return (later or living or [0])[0]


@dataclass(frozen=True)
class Blow:
    """A move as it was played, with the position that it led to."""

    move: int
    side: int
    attacker: Character
    target: Character
    multiplier: int
    damage: int
    fell: bool
    after: Position


def opening(scenario: Scenario) -> Position:
    hp = tuple(tuple(character.hp for character in side.characters) for side in scenario.sides)
    return Position(turn=0, hp=hp, last_actors=(-1, -1))


def damage(attacker: Character, multiplier: int, target: Character, defenders: BattleSide) -> int:
    return max(attacker.attack * multiplier - target.defence * defenders.defence_multiplier, 0)


def damage_table(scenario: Scenario, side: int) -> list[list[int]]:
    """The damage that each character of a side does with each move."""
    attackers, defenders = scenario.sides[side], scenario.sides[1 - side]
    return [
        [
            damage(attacker, multiplier, target, defenders)
            for target in defenders.characters
            for multiplier in attackers.attack_multipliers
        ]
        for attacker in attackers.characters
    ]


def outcome(scenario: Scenario, position: Position) -> BattleOutcome | None:
    """Return how the battle has ended, or None while it goes on.

    A side with nobody left loses, even on the last turn.
    """
    if not any(position.hp[0]):
        return BattleOutcome.LOSS
    if not any(position.hp[1]):
        return BattleOutcome.WIN
    return BattleOutcome.DRAW if position.turn >= scenario.max_turns else None


def legal_moves(scenario: Scenario, position: Position) -> list[int]:
    if outcome(scenario, position):
        return []
    multipliers = len(scenario.sides[position.mover].attack_multipliers)
    targets = position.hp[1 - position.mover]
    return [move for move in range(len(targets) * multipliers) if targets[move // multipliers]]


def play(scenario: Scenario, position: Position, move: int) -> Blow:
    if move not in legal_moves(scenario, position):
        message = _("Move %(move)d cannot be played on turn %(turn)d.")
        raise Refusal(message % {"move": move, "turn": position.turn + 1})
    side, enemy = position.mover, 1 - position.mover
    attackers, defenders = scenario.sides[side], scenario.sides[enemy]
    actor = position.next_actor(side)
    victim, choice = divmod(move, len(attackers.attack_multipliers))
    attacker, target = attackers.characters[actor], defenders.characters[victim]
    multiplier = attackers.attack_multipliers[choice]
    dealt = damage(attacker, multiplier, target, defenders)
    left = max(position.hp[enemy][victim] - dealt, 0)
    after = Position(
        turn=position.turn + 1,
        hp=_replaced(position.hp, enemy, _replaced(position.hp[enemy], victim, left)),
        last_actors=_replaced(position.last_actors, side, actor),
    )
    return Blow(move, side, attacker, target, multiplier, dealt, left == 0, after)


def replay(scenario: Scenario, line: Iterable[int]) -> list[Blow]:
    blows: list[Blow] = []
    position = opening(scenario)
    for move in line:
        blows.append(play(scenario, position, move))
        position = blows[-1].after
    return blows


def position_after(scenario: Scenario, line: Iterable[int]) -> Position:
    blows = replay(scenario, line)
    return blows[-1].after if blows else opening(scenario)


def play_out(scenario: Scenario, line: Line, rng: random.Random) -> Line:
    """Carry a line on to the end of the battle by random moves."""
    moves, position = list(line), position_after(scenario, line)
    while choices := legal_moves(scenario, position):
        moves.append(rng.choice(choices))
        position = play(scenario, position, moves[-1]).after
    return tuple(moves)


def _replaced(values: tuple, index: int, value: object) -> tuple:
    return (*values[:index], value, *values[index + 1 :])
