"""The checker names each rule, and only where it is broken."""

from dataclasses import replace

import pytest

from events.planner.checker import Clash, Rule, check
from events.planner.problem import Period, Placement
from tests.events.planner.problems import problem_of

PROBLEM = problem_of(
    [(20, [1, 2]), (20, [1, 3]), (20, [4, 5]), (20, [], 2)],
    hours=[Period(0, 200)],
    rest=10,
    absences={3: [Period(100, 120)]},
)
SOUND = {0: (0, 0), 1: (0, 30), 2: (1, 0), 3: (1, 30)}


def plan_of(places):
    return {game: Placement(court, start, start + 20) for game, (court, start) in places.items()}


@pytest.mark.parametrize(
    ("change", "clashes"),
    [
        ({}, []),
        ({1: (0, 80)}, []),
        ({1: (0, 120)}, []),
        ({1: (0, 81)}, [Clash(Rule.ABSENT, 1, person=3)]),
        ({1: (0, 29)}, [Clash(Rule.SHORT_REST, 1, 0, 1)]),
        ({0: (1, 50), 1: (0, 69)}, [Clash(Rule.TWO_PLACES, 1, 0, 1)]),
        ({3: (0, 49)}, [Clash(Rule.COURT_TAKEN, 3, 1)]),
        ({3: (1, 29)}, [Clash(Rule.BEFORE_FEEDER, 3, 2)]),
        ({3: (1, 181)}, [Clash(Rule.COURT_CLOSED, 3)]),
        ({3: (9, 30)}, [Clash(Rule.COURT_CLOSED, 3)]),
    ],
)
def test_a_move_breaks_just_the_rule_that_it_should(change, clashes):
    assert check(PROBLEM, plan_of(SOUND | change)) == clashes


def test_a_game_whose_feeder_has_no_time_clashes():
    assert check(PROBLEM, plan_of({3: (1, 30)})) == [Clash(Rule.BEFORE_FEEDER, 3, 2)]


def test_a_games_own_limits_are_checked():
    first = PROBLEM.games[0]._replace(minutes=25, courts=frozenset([1]), not_before=5)
    problem = replace(PROBLEM, games=[first], pins={0: Placement(1, 50, 75)})
    assert {clash.rule for clash in check(problem, plan_of({0: (0, 0)}))} == {
        *(Rule.WRONG_LENGTH, Rule.WRONG_COURT, Rule.TOO_EARLY, Rule.PIN_MOVED)
    }


@pytest.mark.parametrize(
    ("referees", "busy"), [({0: [3], 1: [2]}, []), ({0: [4]}, [0]), ({0: [9], 2: [9]}, [2])]
)
def test_a_referee_neither_plays_nor_referees_elsewhere_at_the_time(referees, busy):
    assert [clash.game for clash in check(PROBLEM, plan_of(SOUND), referees)] == busy
