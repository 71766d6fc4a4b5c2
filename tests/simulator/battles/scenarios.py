"""Scenarios for tests: the known cases, and small random ones."""

import json
import random
from pathlib import Path

from simulator.battles.rules import builtin
from simulator.battles.rules.scenario import parse_scenario

CASES = Path(__file__).parent / "cases"
NAMES = ["titan", "skirmish", "siege", "stalemate"]


def case_file(name):
    return (Path(builtin.__file__).parent if name == "titan" else CASES) / f"{name}.json"


def case(name):
    return parse_scenario(json.loads(case_file(name).read_text()))


def expected(name):
    return json.loads((CASES / f"{name}.expected.json").read_text())


def side(name, *characters, multipliers=(1,)):
    """Each character is its attack, defence and HP."""
    return {
        "name": name,
        "attack_multipliers": list(multipliers),
        "defence_multiplier": 1,
        "characters": [
            {"name": f"{name} {n}", "attack": a, "defence": d, "hp": hp, "points": 10 * (n % 3)}
            for n, (a, d, hp) in enumerate(characters)
        ],
    }


def between(first, second, max_turns=50):
    return parse_scenario({"name": "Test", "max_turns": max_turns, "sides": [first, second]})


def small_scenario(seed):
    """Few enough futures to list. One side in six is harmless; one scale needs several words."""
    rng = random.Random(seed)
    scale = rng.choice([1, 1, 5, 40_000])

    def some_side(name):
        strength = 0 if rng.random() < 1 / 6 else 12 * scale
        characters = [
            (rng.randint(0, strength), rng.randint(0, 4 * scale), rng.randint(1, 10 * scale))
            for _ in range(rng.randint(1, 3))
        ]
        return side(name, *characters, multipliers=rng.choices(range(4), k=rng.randint(1, 2)))

    return between(some_side("Red"), some_side("Blue"), max_turns=rng.randint(1, 6))


def full_armies(max_turns):
    """Sixteen a side, with wounds that share no factor, so a position takes many words."""
    rng = random.Random(16)

    def army(name):
        characters = [
            (rng.randint(1, 10**6), rng.randint(0, 10**5), rng.randint(1, 10**6)) for _ in range(16)
        ]
        return side(name, *characters)

    return between(army("Red"), army("Blue"), max_turns)
