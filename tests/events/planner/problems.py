"""Problems for the planner, with no database behind them."""

import json
from itertools import combinations

from events.planner.problem import Period, PlannerGame, Problem
from tests.support.outside import outside_file
from tournaments.formats.seeding import snake

DAY = [Period(0, 24 * 60)]


def problem_of(games, courts=2, hours=DAY, **options):
    """Each game is its minutes, its people and, optionally, the games that feed it."""
    everywhere = frozenset(range(courts))
    made = [
        PlannerGame(minutes, tuple(people), everywhere, tuple(frozenset([each]) for each in after))
        for minutes, people, *after in games
    ]
    return Problem(made, dict.fromkeys(everywhere, hours), **options)


def round_robin(people, minutes=20):
    return [(minutes, pair) for pair in combinations(people, 2)]


def known_case(name):
    """A case with known answers, and its problem."""
    case, ids, games = json.loads(outside_file(f"cases/timetables/{name}.json").read_text()), {}, []
    for tournament in case["tournaments"]:
        sides = [
            [ids.setdefault(name, len(ids)) for name in entrant.split(" + ")]
            for entrant in tournament["entrants"]
        ]
        for group in snake(sides, tournament["groups"]):
            games += [(tournament["minutes"], a + b) for a, b in combinations(group, 2)]
    return case, problem_of(games, case["courts"], rest=case["rest_minutes"])


def random_problem(rng):
    """Odd lengths, breaks, courts with their own hours, absences and feeders."""
    hours = {
        court: [Period(rng.choice([0, 7, 30]), 180), Period(rng.choice([200, 240]), 1400)]
        for court in range(rng.randint(1, 4))
    }
    games = []
    for index in range(rng.randint(1, 25)):
        courts = frozenset(rng.sample(list(hours), rng.randint(1, len(hours))))
        after = [frozenset(rng.sample(range(index), min(index, 2)))] * (
            index and rng.random() < 0.3
        )
        people = tuple(rng.sample(range(12), rng.choice([0, 2, 4])))
        games.append(
            PlannerGame(
                rng.choice([12, 20, 25]), people, courts, tuple(after), rng.choice([0, 0, 45])
            )
        )
    absences = {rng.randrange(12): [Period(start, start + 60)] for start in (20, 150)}
    return Problem(games, hours, rng.choice([0, 5, 13]), absences)
