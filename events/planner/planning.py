"""Planning from start to end: a first plan at once, and a better one with time to search."""

import random
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from events.planner.bounds import lower_bound
from events.planner.checker import check
from events.planner.list_scheduler import schedule
from events.planner.problem import Plan, Problem, end_of, within_hours
from events.planner.repair import upheaval
from events.planner.risks import LEAST_RISK, Risk, guarding
from events.planner.waits import cut_waits

# Where the day would not fit otherwise, only likelier risks are guarded against, and then none.
RISKS_GUARDED = (LEAST_RISK, 0.5)
# Past these, CP-SAT finds nothing within a minute, and needs gigabytes.
MOST_GAMES_TO_SOLVE = 1500
MOST_CHOICES_TO_SOLVE = 30_000
# Shares of the time to search. Cutting waits also gets whatever the others leave.
RETRYING, SOLVING, CUTTING_WAITS = 0.04, 0.84, 0.12
MOST_RETRIES = 200
MOVES_FOR_EACH_GAME = 2000

Tick = Callable[[], None]


class Planned(NamedTuple):
    """A plan, and the problem that it solves, which has any risks that are guarded against."""

    problem: Problem
    plan: Plan


def first_plan(problem: Problem, risks: Sequence[Risk] = ()) -> Planned:
    for least in RISKS_GUARDED:
        if likely := [risk for risk in risks if risk.chance >= least]:
            guarded = guarding(problem, likely)
            plan = schedule(guarded)
            if len(plan) == len(problem.games) and not check(guarded, plan):
                return Planned(guarded, plan)
    return Planned(problem, schedule(problem))


def shortest_plan(
    problem: Problem, plan: Plan, seconds: float, rng: random.Random, tick: Tick
) -> tuple[Plan, int]:
    """Improve a plan for so many seconds at most. Also give a time before which none can end."""
    from events.planner.solver import shorten  # OR-Tools is large, and only a worker needs it.

    def best(rules: Problem, *plans: Plan | None) -> Plan:
        found = [each for each in plans if each is not None]
        return min(found, key=lambda each: (bool(check(rules, each)), -len(each), end_of(each)))

    start, overtime = time.monotonic(), problem.with_overtime()
    bound = lower_bound(overtime).end
    whole = best(overtime, plan, schedule(overtime))
    for _ in range(MOST_RETRIES):
        if end_of(whole) <= bound or time.monotonic() - start > RETRYING * seconds:
            break
        bias = [rng.random() * game.minutes for game in problem.games]
        whole = best(overtime, whole, schedule(overtime, bias=bias))
        tick()
    if end_of(whole) > bound and len(whole) == len(problem.games) <= MOST_GAMES_TO_SOLVE:
        solved, bound = shorten(overtime, whole, bound, SOLVING * seconds, tick)
        whole = best(overtime, whole, solved)
    plan = best(problem, within_hours(problem, whole), plan)
    left = max(seconds - (time.monotonic() - start), CUTTING_WAITS * seconds)
    return cut_waits(problem, plan, rng, MOVES_FOR_EACH_GAME * len(plan), left, tick), bound


def least_changed_plan(
    problem: Problem, plan: Plan, before: Plan, seconds: float, tick: Tick
) -> Plan:
    """Improve a plan that was mended, so that it moves fewer of the games from `before`."""
    from events.planner.solver import move_fewest

    is_unchanged = len(plan) == len(problem.games) and before.items() <= plan.items()
    if is_unchanged or len(problem.games) * len(problem.hours) > MOST_CHOICES_TO_SOLVE:
        return plan
    solved = move_fewest(problem, plan, before, seconds, tick) or plan
    return min(plan, solved, key=lambda each: upheaval(problem, each, before))
