"""The smallest work that reaches all of the compiled code."""

from simulator.battle.builtin import builtin
from simulator.battle.exact import solve
from simulator.battle.sample import sample


def warm_up() -> None:
    skirmish = builtin("titan").model_copy(update={"max_turns": 2})
    solve(skirmish)
    sample(skirmish, range(1), seed=0)
