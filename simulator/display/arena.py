"""A battle as it is shown: who stands where, who can hurt whom, and the log of a line."""

import re
from dataclasses import dataclass
from typing import Any

from core.errors import Refusal
from simulator.battle import rules
from simulator.battle.rules import Blow, Line, Outcome, Position
from simulator.battle.scenario import Character, Scenario, Side

# A blow that takes at least each of these shares of its target's HP is drawn one shade hotter.
_HEAT = (1e-9, 0.2, 0.5, 1)


@dataclass(frozen=True)
class Fighter:
    character: Character
    hp: int
    hp_before: int
    role: str = ""

    @property
    def share(self) -> float:
        return self.hp / self.character.hp

    @property
    def share_before(self) -> float:
        return self.hp_before / self.character.hp


@dataclass(frozen=True)
class Entry:
    """A line of the log: a blow, and how its target stood afterwards."""

    blow: Blow
    target: Fighter


@dataclass(frozen=True)
class Cell:
    damage: list[int]
    heat: int


def teams(
    scenario: Scenario, position: Position, roles: dict[tuple[int, int], Fighter] | None = None
) -> list[tuple[Side, list[Fighter]]]:
    """Both sides as they stand. `roles` replaces the fighters that have a part in this turn."""
    return [
        (
            side,
            [
                (roles or {}).get((team, number), Fighter(character, hp, hp))
                for number, (character, hp) in enumerate(
                    zip(side.characters, position.hp[team], strict=True)
                )
            ],
        )
        for team, side in enumerate(scenario.sides)
    ]


def entry(scenario: Scenario, before: Position, move: int) -> Entry:
    blow = rules.play(scenario, before, move)
    enemy, target = 1 - blow.side, _target_of(scenario, blow)
    return Entry(
        blow, Fighter(blow.target, blow.after.hp[enemy][target], before.hp[enemy][target], "hit")
    )


def battle_log(scenario: Scenario, line: Line) -> list[Entry]:
    log: list[Entry] = []
    for move in line:
        log.append(entry(scenario, log[-1].blow.after if log else rules.opening(scenario), move))
    return log


def scene(scenario: Scenario, log: list[Entry]) -> dict[str, Any]:
    """What `battles/_arena.html` needs to show the last turn of a log."""
    position, roles = rules.opening(scenario), {}
    if log:
        blow, position = log[-1].blow, log[-1].blow.after
        actor = position.last_actors[blow.side]
        hp = position.hp[blow.side][actor]
        roles[blow.side, actor] = Fighter(blow.attacker, hp, hp, "acting")
        roles[1 - blow.side, _target_of(scenario, blow)] = log[-1].target
    return {
        "teams": teams(scenario, position, roles),
        "position": position,
        "latest": log[-1] if log else None,
        "verdict": verdict(scenario, rules.outcome(scenario, position)),
    }


def verdict(scenario: Scenario, outcome: Outcome | None) -> str:
    if outcome is None:
        return ""
    if outcome == Outcome.DRAW:
        return "A draw at the turn limit"
    return f"Victory for {scenario.sides[outcome == Outcome.LOSS].name}"


def damage_tables(scenario: Scenario) -> list[dict[str, Any]]:
    """For each side, a row for each attacker and a cell for each target."""
    return [
        {
            "attackers": attackers,
            "defenders": defenders,
            "rows": [
                (attacker, [_cell(attackers, attacker, defenders, t) for t in defenders.characters])
                for attacker in attackers.characters
            ],
        }
        for attackers, defenders in (scenario.sides, scenario.sides[::-1])
    ]


def write_line(line: Line) -> str:
    """A line as it stands in a URL."""
    return ".".join(map(str, line))


def read_line(text: str) -> Line:
    if not re.fullmatch(r"([0-9]{1,3}(\.[0-9]{1,3})*)?", text):
        raise Refusal("This address does not hold a line of moves. Was it copied whole?")
    return tuple(int(move) for move in text.split(".") if move)


def _cell(attackers: Side, attacker: Character, defenders: Side, target: Character) -> Cell:
    damage = [rules.damage(attacker, m, target, defenders) for m in attackers.attack_multipliers]
    return Cell(damage, sum(max(damage) / target.hp >= share for share in _HEAT))


def _target_of(scenario: Scenario, blow: Blow) -> int:
    return blow.move // len(scenario.sides[blow.side].attack_multipliers)
