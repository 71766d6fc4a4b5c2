"""The next round of a club night. Rest is shared equally; within that, the cheapest matches win."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.utils.translation import ngettext

from core.errors import Refusal
from ratings.matchmaking.rules.costs import EMPTY, Costs
from ratings.matchmaking.rules.meetings import Pair, opponents_in, partners_in, square
from ratings.matchmaking.rules.pool import Pool, Sides
from ratings.matchmaking.rules.quality import MatchQuality
from ratings.matchmaking.rules.shapes import MatchShape
from ratings.systems.history import Floats, Integers

MAX_PLAYERS = 120

# The cost of each earlier time tonight that two people were partners, or opponents.
SAME_PARTNER = 2.0
SAME_OPPONENT = 1.0
# The round just played counts this many times over.
LAST_ROUND = 2
RESTING_AGAIN = 0.5
# A small night gets many fresh starts, and a large one few.
SEATS_TO_TRY = 160
NEGLIGIBLE = 1e-9


@dataclass(frozen=True)
class Round:
    """Players go by any numbers, the same all night."""

    matches: Sequence[Sides]
    resting: Sequence[int]

    @property
    def present(self) -> set[int]:
        return {p for sides in self.matches for side in sides for p in side} | set(self.resting)


@dataclass(frozen=True)
class DrawnMatch:
    sides: Sides
    verdict: MatchQuality
    novelty: str  # A key of `NOVELTY_LABELS`.


def next_round(
    pool: Pool,
    present: Sequence[int],
    earlier: Sequence[Round],
    shape: MatchShape,
    courts: int,
    generator: np.random.Generator,
) -> list[DrawnMatch]:
    """Draw a match for each court that can be filled. `pool` has a row for each of `present`."""
    check_attendance(len(present), shape)
    partnered, opposed = _meetings(present, earlier)
    costs = Costs(
        pool,
        SAME_PARTNER * square(pool.size, partnered),
        SAME_OPPONENT * square(pool.size, opposed),
    )
    just_rested = np.isin(present, earlier[-1].resting if earlier else []).astype(np.float64)
    search = _SeatingSearch(
        shape, courts, costs, _rests(present, earlier), RESTING_AGAIN * just_rested
    )
    tries = [search.settled(generator) for _try in range(max(SEATS_TO_TRY // pool.size, 1))]
    drawn = []
    for court in search.matches(min(tries, key=search.cost)).tolist():
        sides = tuple(tuple(side) for side in court if side != [EMPTY])
        verdict = pool.verdict(sides)
        players = tuple(tuple(present[row] for row in side) for side in sides)
        drawn.append(DrawnMatch(players, verdict, _novelty(sides, partnered, opposed)))
    return drawn


def check_attendance(players: int, shape: MatchShape) -> None:
    if players < shape.fewest_players:
        raise Refusal(
            ngettext(
                "Tick at least %(count)s player.",
                "Tick at least %(count)s players.",
                shape.fewest_players,
            )
            % {"count": shape.fewest_players},
            field="players",
        )
    if players > MAX_PLAYERS:
        raise Refusal(
            ngettext(
                "A club night can have at most %(count)s player.",
                "A club night can have at most %(count)s players.",
                MAX_PLAYERS,
            )
            % {"count": MAX_PLAYERS},
            field="players",
        )


def _rests(present: Sequence[int], earlier: Sequence[Round]) -> Integers:
    """Rank players by rest. Whoever arrives plays first, then joins the most rested."""
    rests: dict[int, int] = {}
    for round_ in [*earlier, Round([], present)]:
        here = round_.present
        most = max((rests[player] for player in here & rests.keys()), default=0)
        rests = {player: rests.get(player, most) + (player in round_.resting) for player in here}
    were_here = earlier[-1].present if earlier else set()
    return np.array([2 * rests[player] + (player not in were_here) for player in present])


def _meetings(
    present: Sequence[int], earlier: Sequence[Round]
) -> tuple[Counter[Pair], Counter[Pair]]:
    """Return how often each two rows have been partners tonight, and how often opponents."""
    row_of = {player: row for row, player in enumerate(present)}
    partnered: Counter[Pair] = Counter()
    opposed: Counter[Pair] = Counter()
    for round_ in [*earlier[:-1], *list(earlier[-1:]) * LAST_ROUND]:
        for match in round_.matches:
            sides = tuple(tuple(row_of[p] for p in side if p in row_of) for side in match)
            partnered.update(partners_in(sides))
            opposed.update(opponents_in(sides))
    return partnered, opposed


def _novelty(sides: Sides, partnered: Counter[Pair], opposed: Counter[Pair]) -> str:
    new_partners = [not partnered[pair] for pair in partners_in(sides)]
    new_opponents = [not opposed[pair] for pair in opponents_in(sides)]
    if all(new_partners) and all(new_opponents):
        return "first_meeting"
    if any(new_partners):
        return "new_partners" if all(new_partners) else "one_new_pair"
    return "some_new_opponents" if any(new_opponents) else "rematch"


class _SeatingSearch:
    """A seating is the players on every court, seat by seat, followed by those on the bench."""

    def __init__(
        self, shape: MatchShape, courts: int, costs: Costs, rests: Integers, bench_costs: Floats
    ) -> None:
        self.shape, self.costs, self.rests, self.bench_costs = shape, costs, rests, bench_costs
        sizes = shape.court_sizes(len(rests), courts)
        self.bench = len(sizes) * shape.seats  # Where it starts.
        on_court = [c * shape.seats + seat for c, size in enumerate(sizes) for seat in range(size)]
        self.on_court = np.array(on_court)
        self.on_bench = self.bench + np.arange(len(rests) - len(on_court))

    def matches(self, seats: Integers) -> Integers:
        return seats[: self.bench].reshape(-1, *self.shape)

    def cost(self, seats: Integers) -> float:
        resting = self.bench_costs[seats[self.on_bench]]
        return float(self.costs.of(self.matches(seats)).sum() + resting.sum())

    def settled(self, generator: np.random.Generator) -> Integers:
        """Seat the most rested at random, then swap people until no swap helps."""
        queue = np.lexsort((generator.random(len(self.rests)), -self.rests))
        seats = np.full(self.bench + len(self.on_bench), EMPTY)
        seats[self.on_court] = generator.permutation(queue[: len(self.on_court)])
        seats[self.on_bench] = queue[len(self.on_court) :]
        while sum(self._improve(seats, seat) for seat in self.on_court):
            pass
        return seats

    def _improve(self, seats: Integers, seat: int) -> bool:
        """Make the best swap for one seat, if any helps. Only the equally rested trade a rest."""
        player, width = seats[seat], self.shape.seats
        benched = self.on_bench[self.rests[seats[self.on_bench]] == self.rests[player]]
        others = np.concatenate([self.on_court, benched])
        swapped = np.tile(seats, (len(others), 1))
        rows = np.arange(len(others))
        swapped[:, seat], swapped[rows, others] = seats[others], player

        courts = swapped[:, : self.bench].reshape(len(others), -1, *self.shape)
        own = seat // width
        away = np.flatnonzero(self.on_court // width != own)
        theirs = self.on_court[away] // width
        costs = self.costs.of(
            np.concatenate([courts[:, own], courts[away, theirs], self.matches(seats)])
        )
        here, there, before = np.split(costs, [len(others), len(others) + len(away)])
        change = here - before[own]
        change[away] += there - before[theirs]
        change[len(self.on_court) :] += self.bench_costs[player] - self.bench_costs[seats[benched]]

        best = change.argmin()
        if change[best] > -NEGLIGIBLE:
            return False
        seats[:] = swapped[best]
        return True
