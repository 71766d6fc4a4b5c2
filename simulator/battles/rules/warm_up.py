"""The smallest work that reaches all of the compiled code."""

from simulator.battles.rules.builtin import builtin
from simulator.battles.rules.exact import solve
from simulator.battles.rules.sample import sample


def warm_up() -> None:
    skirmish = builtin("titan").model_copy(update={"max_turns": 2})
    solve(skirmish)
    sample(skirmish, range(1), seed=0)
