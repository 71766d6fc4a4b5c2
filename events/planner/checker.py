"""Names every rule that a plan breaks. It shares no logic with what makes plans."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from events.planner.problem import Plan, Problem


class Rule(StrEnum):
    WRONG_LENGTH = "wrong_length"
    WRONG_COURT = "wrong_court"
    COURT_CLOSED = "court_closed"
    TOO_EARLY = "too_early"
    ABSENT = "absent"
    PIN_MOVED = "pin_moved"
    COURT_TAKEN = "court_taken"
    TWO_PLACES = "two_places"
    SHORT_REST = "short_rest"
    BEFORE_FEEDER = "before_feeder"
    REFEREE_BUSY = "referee_busy"


class Clash(NamedTuple):
    """A rule that one game breaks: by itself, or with an `other` that should come before it."""

    rule: Rule
    game: int
    other: int | None = None
    person: int | None = None


def check(
    problem: Problem, plan: Plan, referees: Mapping[int, Sequence[int]] | None = None
) -> list[Clash]:
    """List the clashes. A game with no placement breaks no rule. `referees` are people, by game."""
    return [
        *(clash for index in plan for clash in _alone(problem, plan, index)),
        *_on_courts(plan),
        *_of_people(problem, plan),
        *_of_feeders(problem, plan),
        *_of_referees(problem, plan, referees or {}),
    ]


def _alone(problem: Problem, plan: Plan, index: int) -> Iterator[Clash]:
    game, (court, start, end) = problem.games[index], plan[index]
    if end - start != game.minutes:
        yield Clash(Rule.WRONG_LENGTH, index)
    if not any(opens <= start and end <= closes for opens, closes in problem.hours.get(court, ())):
        yield Clash(Rule.COURT_CLOSED, index)
    elif court not in game.courts:
        yield Clash(Rule.WRONG_COURT, index)
    if start < game.not_before:
        yield Clash(Rule.TOO_EARLY, index)
    if problem.pins.get(index, plan[index]) != plan[index]:
        yield Clash(Rule.PIN_MOVED, index)
    for person in game.people:
        if _is_absent(problem, person, start, end):
            yield Clash(Rule.ABSENT, index, person=person)


def _is_absent(problem: Problem, person: int, start: int, end: int) -> bool:
    return any(leaves < end and start < back for leaves, back in problem.absences.get(person, ()))


def _on_courts(plan: Plan) -> Iterator[Clash]:
    games = defaultdict(list)
    for index, placement in plan.items():
        games[placement.court].append(index)
    for own in games.values():
        for earlier, later in _too_close(plan, own):
            yield Clash(Rule.COURT_TAKEN, later, earlier)


def _of_people(problem: Problem, plan: Plan) -> Iterator[Clash]:
    for person, own in _playing(problem, plan).items():
        for earlier, later in _too_close(plan, own, problem.rest):
            is_at_once = plan[later].start < plan[earlier].end
            yield Clash(Rule.TWO_PLACES if is_at_once else Rule.SHORT_REST, later, earlier, person)


def _of_feeders(problem: Problem, plan: Plan) -> Iterator[Clash]:
    last = {}
    for index, placement in plan.items():
        for feed in problem.games[index].after:
            if feed not in last:
                last[feed] = max(feed, key=lambda i: plan[i].end if i in plan else float("inf"))
            feeder = last[feed]
            if feeder not in plan or placement.start < plan[feeder].end + problem.rest:
                yield Clash(Rule.BEFORE_FEEDER, index, feeder)


def _of_referees(
    problem: Problem, plan: Plan, referees: Mapping[int, Sequence[int]]
) -> Iterator[Clash]:
    duties, playing = defaultdict(list), _playing(problem, plan)
    for index in referees.keys() & plan.keys():
        for person in referees[index]:
            duties[person].append(index)
            if _is_absent(problem, person, plan[index].start, plan[index].end):
                yield Clash(Rule.REFEREE_BUSY, index, person=person)
    for person, own in duties.items():
        for earlier, later in _too_close(plan, own + playing[person]):
            if later in own:
                yield Clash(Rule.REFEREE_BUSY, later, earlier, person)
            elif earlier in own:
                yield Clash(Rule.REFEREE_BUSY, earlier, later, person)


def _playing(problem: Problem, plan: Plan) -> defaultdict[int, list[int]]:
    games = defaultdict(list)
    for index in plan:
        for person in problem.games[index].people:
            games[person].append(index)
    return games


def _too_close(plan: Plan, games: Sequence[int], gap: int = 0) -> Iterator[tuple[int, int]]:
    """Yield each two of these games that have less than `gap` between them, the earlier first."""
    recent: list[int] = []
    for later in sorted(games, key=lambda index: (plan[index].start, index)):
        recent = [earlier for earlier in recent if plan[earlier].end + gap > plan[later].start]
        yield from ((earlier, later) for earlier in recent)
        recent.append(later)
