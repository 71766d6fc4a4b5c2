"""Clashes that may arise once sides are known, and keeping the likeliest out of a plan."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from events.planner.problem import Period, Problem

LEAST_RISK = 0.15
MOST_RISKS = 20_000


class Risk(NamedTuple):
    """Two games that may share a person, or one that may have someone who has these absences."""

    chance: float
    games: tuple[int, ...]
    absences: Sequence[Period] = ()


class Turnout(NamedTuple):
    """One tournament's games, and the chance of each of some people to be in each of them."""

    games: Sequence[int]
    chances: Mapping[int, NDArray[np.float32]]


def likeliest_risks(problem: Problem, turnouts: Sequence[Turnout]) -> list[Risk]:
    """List the risks, likeliest first. Within one tournament, the draw leaves none."""
    risks = [*_of_sharing(problem, turnouts), *_of_absence(problem, turnouts)]
    risks = [risk for risk in risks if not problem.pins.keys() >= set(risk.games)]
    return sorted(risks, key=lambda risk: -risk.chance)[:MOST_RISKS]


def guarding(problem: Problem, risks: Sequence[Risk]) -> Problem:
    """Treat risks as certain, by putting a stand-in in the games of each."""
    stand_ins, absences = defaultdict(list), dict(problem.absences)
    first = min([0, *problem.games_of, *problem.absences]) - 1
    for number, risk in enumerate(risks):
        absences[first - number] = risk.absences
        for index in risk.games:
            stand_ins[index].append(first - number)
    games = list(problem.games)
    for index, added in stand_ins.items():
        games[index] = games[index]._replace(people=(*games[index].people, *added))
    return replace(problem, games=games, absences=absences)


def _of_sharing(problem: Problem, turnouts: Sequence[Turnout]) -> Iterator[Risk]:
    for one, other in combinations(turnouts, 2):
        if people := list(one.chances.keys() & other.chances.keys()):
            first, second = (np.array([each.chances[p] for p in people]) for each in (one, other))
            # The number of people that two games are expected to share.
            shared = first.T @ second
            rows, columns = np.nonzero(shared >= LEAST_RISK)
            likeliest = np.argsort(-shared[rows, columns])[:MOST_RISKS]
            for row, column in zip(rows[likeliest], columns[likeliest], strict=True):
                a, b = one.games[row], other.games[column]
                if set(problem.games[a].people).isdisjoint(problem.games[b].people):
                    yield Risk(float(shared[row, column]), (a, b))


def _of_absence(problem: Problem, turnouts: Sequence[Turnout]) -> Iterator[Risk]:
    for games, chances in turnouts:
        for person in chances.keys() & problem.absences.keys():
            for at in np.flatnonzero(chances[person] >= LEAST_RISK).tolist():
                if person not in problem.games[games[at]].people:
                    yield Risk(float(chances[person][at]), (games[at],), problem.absences[person])
