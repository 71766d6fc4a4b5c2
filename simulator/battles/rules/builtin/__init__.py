"""The scenarios that every site has."""

from functools import cache
from importlib.resources import files

from simulator.battles.rules.scenario import Scenario, read_scenario

SLUGS = ("titan", "toll-bridge", "toy-box")


@cache
def builtin(slug: str) -> Scenario:
    return read_scenario((files(__name__) / f"{slug}.json").read_bytes())
