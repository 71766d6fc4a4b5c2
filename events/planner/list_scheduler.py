"""The first plan: whenever a court is free, start the game whose players have most left to play."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import heapify, heappop, heappush, heapreplace

from events.planner.problem import NEVER, Feed, Placement, Plan, Problem

# Games of one length that may use the same courts. A court suits all of them or none.
Kind = tuple[int, frozenset[int]]
# The least goes first: by when it must start, its players' most work left, and all of it.
Urgency = tuple[int, float, int]


def schedule(problem: Problem, *, like: Plan | None = None, bias: Sequence[float] = ()) -> Plan:
    """Place every game that fits, in the order and on the courts of the plan that it is `like`.

    `bias` makes each game more urgent by some minutes. A pin can still come before its feeders.
    """
    return _Scheduler(problem, like or {}, bias).run()


class _Scheduler:
    """Walks through the day. A game sleeps until it could start, and then queues with its kind."""

    def __init__(self, problem: Problem, like: Plan, bias: Sequence[float]) -> None:
        self.problem, self.games, self.like = problem, problem.games, like
        self.plan: Plan = {}
        self.tails, self.deadlines = _tails_and_deadlines(problem)
        for index, extra in enumerate(bias):
            self.tails[index] += extra
        for index, placement in like.items():
            self.deadlines[index] = min(self.deadlines[index], placement.start)
        self.work_left = {
            person: sum(self.games[index].minutes + problem.rest for index in own)
            for person, own in problem.games_of.items()
        }
        self.rested_at = dict.fromkeys(problem.games_of, 0)
        self.unplayed = {feed: len(feed) for feed in problem.fed_by}
        self.over_at: dict[Feed, int] = {}
        self.feeds_awaited = [len(game.after) for game in self.games]
        self.queues: dict[Kind, list[tuple[Urgency, int]]] = defaultdict(list)
        self.asleep = [
            (max(game.not_before, problem.opening), index)
            for index, game in enumerate(self.games)
            if not game.after and index not in problem.pins
        ]
        # When a court comes free, which one, and until when.
        self.openings = [
            (start, court, end)
            for court, periods in problem.unpinned_hours.items()
            for start, end in periods
        ]
        heapify(self.asleep)
        heapify(self.openings)
        self.free_until: dict[int, int] = {}
        # A court that few may use is taken first, to leave the others for the rest.
        users = Counter(court for own in {game.courts for game in self.games} for court in own)
        self.ranks = {court: (users[court], order) for order, court in enumerate(problem.hours)}

    def run(self) -> Plan:
        for index, pin in self.problem.pins.items():
            self._place(index, pin)
        while self.asleep or self.openings:
            now = min(heap[0][0] for heap in (self.asleep, self.openings) if heap)
            while self.openings and self.openings[0][0] <= now:
                _, court, until = heappop(self.openings)
                self.free_until[court] = until
            while self.asleep and self.asleep[0][0] <= now:
                _, index = heappop(self.asleep)
                game = self.games[index]
                heappush(self.queues[game.minutes, game.courts], (self._urgency(index), index))
            self._fill_courts(now)
        return self.plan

    def _fill_courts(self, now: int) -> None:
        free = sorted(self.free_until, key=self.ranks.__getitem__)
        queues = [queue for queue in self.queues.values() if queue]
        while free and queues:
            queue = min(queues)
            urgency, index = queue[0]
            if (court := self._court_for(index, now, free)) is None:
                queues.remove(queue)
                continue
            if (later := self._earliest_start(index, now)) > now:
                heappop(queue)
                heappush(self.asleep, (later, index))
            elif (lower := self._urgency(index)) != urgency:
                heapreplace(queue, (lower, index))
            else:
                heappop(queue)
                self._start(index, court, now)
                free.remove(court)
            if not queue:
                queues.remove(queue)

    def _court_for(self, index: int, now: int, free: Sequence[int]) -> int | None:
        game = self.games[index]
        usual = [self.like[index].court] if index in self.like else []
        for courts in (usual, free):
            for court in courts:
                if court in game.courts and self.free_until.get(court, 0) >= now + game.minutes:
                    return court
        return None

    def _earliest_start(self, index: int, now: int) -> int:
        """Give `now` if all the game's people are free, or else a time to ask again."""
        game, start = self.games[index], now
        for person in game.people:
            start = max(start, self.rested_at[person])
            for leaves, back in self.problem.away.get(person, ()):
                if leaves < start + game.minutes and start < back:
                    start = back
        return start

    def _urgency(self, index: int) -> Urgency:
        work = [self.work_left[person] for person in self.games[index].people] or [0]
        return self.deadlines[index], -max(work) - self.tails[index], -sum(work)

    def _start(self, index: int, court: int, now: int) -> None:
        game = self.games[index]
        end = now + game.minutes
        heappush(self.openings, (end, court, self.free_until.pop(court)))
        for person in game.people:
            self.rested_at[person] = end + self.problem.rest
            self.work_left[person] -= game.minutes + self.problem.rest
        self._place(index, Placement(court, now, end))

    def _place(self, index: int, placement: Placement) -> None:
        self.plan[index] = placement
        for feed in self.problem.feeds_of[index]:
            self.unplayed[feed] -= 1
            if not self.unplayed[feed]:
                self._release(feed)

    def _release(self, feed: Feed) -> None:
        self.over_at[feed] = max(self.plan[index].end for index in feed) + self.problem.rest
        for index in self.problem.fed_by[feed]:
            self.feeds_awaited[index] -= 1
            if not self.feeds_awaited[index] and index not in self.problem.pins:
                game = self.games[index]
                start = max(game.not_before, *(self.over_at[each] for each in game.after))
                heappush(self.asleep, (start, index))


def _tails_and_deadlines(problem: Problem) -> tuple[list[float], list[int]]:
    """For each game: the minutes of play that wait for it, and when a pin needs it to start."""
    tails: list[float] = [0] * len(problem.games)
    deadlines = [NEVER] * len(problem.games)
    behind: dict[Feed, tuple[float, int]] = {}
    for index in reversed(range(len(problem.games))):
        for feed in problem.feeds_of[index]:
            if feed not in behind:
                fed = problem.fed_by[feed]
                longest = max(tails[each] + problem.games[each].minutes for each in fed)
                behind[feed] = longest + problem.rest, min(deadlines[each] for each in fed)
            tail, deadline = behind[feed]
            tails[index] = max(tails[index], tail)
            if deadline < NEVER:
                latest = deadline - problem.rest - problem.games[index].minutes
                deadlines[index] = min(deadlines[index], latest)
        if index in problem.pins:
            deadlines[index] = problem.pins[index].start
    return tails, deadlines
