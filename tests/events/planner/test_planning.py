"""Plans break no rule, end early, and change little when they are mended."""

import random
from dataclasses import replace
from itertools import permutations

import pytest

from events.planner.advice import fits, shortfall
from events.planner.bounds import Bottleneck, lower_bound
from events.planner.checker import check
from events.planner.list_scheduler import schedule
from events.planner.planning import first_plan, least_changed_plan, shortest_plan
from events.planner.problem import Period, Placement, end_of, overlap, without
from events.planner.repair import mend, no_earlier_than
from events.planner.risks import Risk
from events.planner.waits import cut_waits, waits_of
from tests.events.planner.problems import known_case, problem_of, random_problem, round_robin


def idle():
    pass


def improved(problem, seconds=0.3):
    return shortest_plan(problem, schedule(problem), seconds, random.Random(0), idle)


def moved(plan, before):
    return {game for game in before if plan[game] != before[game]}


@pytest.mark.parametrize("seed", range(8))
def test_every_way_of_planning_breaks_no_rule(seed):
    rng = random.Random(seed)
    problem = random_problem(rng)
    first = schedule(problem)
    problem = replace(problem, pins={0: first[0]})
    plan, bound = improved(problem)
    assert (check(problem, plan), len(plan)) == ([], len(problem.games))
    assert lower_bound(problem.with_overtime()).end <= bound <= end_of(plan)

    shut = {court: without(own, [Period(40, 70)]) for court, own in problem.hours.items()}
    later = no_earlier_than(replace(problem, hours=shut, pins={}), plan)
    mended = mend(later, plan)
    best = least_changed_plan(later, mended, plan, 0.2, idle)
    assert check(later, mended) == check(later, best) == []
    assert len(moved(best, plan)) <= len(moved(mended, plan))
    assert all(best[game].start >= plan[game].start for game in plan)


def test_first_plans_of_many_problems_break_no_rule_and_beat_no_bound():
    for seed in range(300):
        problem = random_problem(random.Random(seed))
        plan = schedule(problem)
        assert (check(problem, plan), len(plan)) == ([], len(problem.games)), seed
        assert lower_bound(problem.with_overtime()).end <= end_of(plan), seed


@pytest.mark.parametrize("name", ["youth-day", "club-championship", "open-weekend"])
def test_a_first_plan_of_a_known_case_is_near_its_best_or_beats_playing_in_rounds(name):
    case, problem = known_case(name)
    plan = schedule(problem)
    assert (check(problem, plan), len(plan)) == ([], case["matches"])
    assert end_of(plan) <= max(1.03 * case["best_known_minutes"], case["first_come_minutes"] - 20)
    assert case["bound_minutes"] <= lower_bound(problem).end <= case["best_known_minutes"]


def test_the_solver_finds_and_proves_what_trying_every_order_finds():
    games = [(30, [1, 2]), (20, [2, 3]), (25, [3, 4]), (15, [4, 1]), (35, [5, 6]), (10, [5, 1])]
    problem = problem_of(games, rest=10)

    def end_in_order(order):
        courts, rested = [0, 0], dict.fromkeys(range(7), 0)
        for minutes, people in order:
            end = max(min(courts), *map(rested.get, people)) + minutes
            courts[courts.index(min(courts))] = end
            rested |= dict.fromkeys(people, end + 10)
        return max(courts)

    plan, bound = improved(problem, seconds=30)
    assert end_of(plan) == bound == min(map(end_in_order, permutations(games)))


def test_waits_are_cut_without_making_the_day_longer():
    problem = problem_of(round_robin(range(4)) + round_robin(range(4, 8)), courts=2)
    spread_out = schedule(problem)
    plan = cut_waits(problem, spread_out, random.Random(0), 6000, 60, idle)
    assert (check(problem, plan), end_of(plan)) == ([], end_of(spread_out))
    assert sum(waits_of(problem, plan)) < sum(waits_of(problem, spread_out)) / 2


def test_the_feeders_of_a_pin_go_first():
    games = [*round_robin(range(5)), (20, [8, 9]), (20, [], 10)]
    problem = problem_of(games, courts=1, pins={11: Placement(0, 20, 40)})
    assert check(problem, schedule(problem)) == []


def test_likely_clashes_are_kept_apart_unless_the_day_then_does_not_fit():
    games, risks = (
        [(20, []), (20, []), (20, [])],
        [Risk(0.9, (0, 1)), Risk(0.2, (0, 2)), Risk(0.2, (1, 2))],
    )
    for closing, starts in [(60, 3), (40, 2), (20, 1)]:
        plan = first_plan(problem_of(games, 3, [Period(0, closing)]), risks).plan
        assert len({plan[game].start for game in range(3)}) == starts
        assert overlap(plan[0], plan[1]) == (closing == 20)


def test_a_delay_moves_only_what_it_must():
    problem = problem_of([(20, [2 * n, 2 * n + 1]) for n in range(8)])
    before = schedule(problem)
    late = no_earlier_than(
        replace(problem, hours={0: [Period(10, 999)], 1: [Period(0, 999)]}), before
    )
    assert moved(mend(late, before), before) == {g for g in before if before[g][:2] == (0, 0)}


def test_the_solver_spares_a_final_whose_feeder_can_be_fitted_in_before_it():
    problem = problem_of([(20, [1, 2]), (20, [3, 4]), (20, [], 0), (20, [5, 6])], courts=1)
    before = {0: Placement(0, 0, 20), 1: Placement(0, 20, 40), 2: Placement(0, 80, 100)}
    late = no_earlier_than(replace(problem, hours={0: [Period(20, 999)]}), before)
    assert moved(least_changed_plan(late, mend(late, before), before, 30, idle), before) == {0}


def test_each_remedy_for_a_day_that_does_not_fit_is_the_least_that_does():
    def day(courts=2, minutes=20, closing=120):
        return problem_of(
            [(minutes, [2 * n, 2 * n + 1]) for n in range(16)], courts, [Period(0, closing)]
        )

    bound, later_end, more_courts, fewer_minutes = shortfall(day())
    assert (bound.bottleneck, later_end, more_courts, fewer_minutes) == (
        Bottleneck.COURTS,
        160,
        1,
        5,
    )
    assert all(map(fits, [day(courts=3), day(minutes=15), day(closing=160)]))
    assert not any(map(fits, [day(), day(minutes=16), day(closing=159)]))


def test_more_courts_are_no_remedy_for_one_person_with_too_much_to_play():
    problem = problem_of([(20, [0, n]) for n in range(1, 6)], 4, [Period(0, 100)], rest=10)
    short = shortfall(problem)
    assert (short.bound[:3], short.more_courts) == ((140, Bottleneck.PERSON, 0), None)
