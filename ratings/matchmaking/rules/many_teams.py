"""Even splits where there are too many to weigh: deal the blocks out, then trade them."""

from itertools import count as counter

import numpy as np
from django.utils.translation import gettext as _

from core.errors import Refusal
from ratings.matchmaking.rules.pins import Blocks, impossible
from ratings.matchmaking.rules.pool import Pool, Sides
from ratings.systems.history import Floats, Integers

DEALS = 60
# Keeping players apart is graph colouring, which a tangle of pins could make endless.
MOST_STEPS = 50_000
NEGLIGIBLE = 1e-12


def good_splits(
    pool: Pool, blocks: Blocks, teams: int, count: int, generator: np.random.Generator
) -> list[Sides]:
    search = _SplitSearch(pool, blocks, teams)
    found: dict[Sides, float] = {}
    for _deal in range(DEALS):
        team_of = search.deal(generator)
        if team_of is None:
            break
        while True:
            found[search.sides(team_of)] = search.spread(team_of)
            if not search.trade(team_of):
                break
    if not found:
        raise Refusal(_("These pins are too tangled to work out. Remove some."), field="pins")
    return sorted(found, key=found.__getitem__)[:count]


class _SplitSearch:
    def __init__(self, pool: Pool, blocks: Blocks, teams: int) -> None:
        self.pool, self.blocks, self.teams = pool, blocks, teams
        self.capacities = [len(range(team, pool.size, teams)) for team in range(teams)]
        self.sizes = np.array([len(members) for members in blocks.members])
        self.skills = np.array([pool.alone.mean[members].sum() for members in blocks.members])
        self.steps = counter()
        # Each team also holds an empty block, so that a plain move is a trade like any other.
        self.rivals = np.zeros((len(self.sizes) + teams,) * 2, np.int64)
        for block, rivals in enumerate(blocks.rivals):
            self.rivals[block, list(rivals)] = 1

    def deal(self, generator: np.random.Generator) -> Integers | None:
        """Return a random team for each block that keeps the pins, or None once out of steps."""
        awkwardness = self.sizes + [len(rivals) for rivals in self.blocks.rivals]
        order = np.lexsort((generator.random(len(self.sizes)), -awkwardness)).tolist()
        preferences = generator.random((len(order), self.teams)).argsort().tolist()
        room, team_of = list(self.capacities), [-1] * len(order)

        def place(position: int) -> bool:
            if position == len(order):
                return True
            if next(self.steps) > MOST_STEPS:
                return False
            block = order[position]
            size = len(self.blocks.members[block])
            barred = {team_of[rival] for rival in self.blocks.rivals[block]}
            empty_rooms_tried = set()
            for team in preferences[position]:
                if team in barred or room[team] < size:
                    continue
                if room[team] == self.capacities[team]:
                    if room[team] in empty_rooms_tried:
                        continue
                    empty_rooms_tried.add(room[team])
                room[team], team_of[block] = room[team] - size, team
                if place(position + 1):
                    return True
                room[team], team_of[block] = room[team] + size, -1
            return False

        if place(0):
            return np.array(team_of)
        if next(self.steps) > MOST_STEPS:
            return None
        raise impossible()

    def sides(self, team_of: Integers) -> Sides:
        teams: list[list[int]] = [[] for _team in range(self.teams)]
        for members, team in zip(self.blocks.members, team_of, strict=True):
            teams[team] += members
        return tuple(sorted(tuple(sorted(team)) for team in teams))

    def spread(self, team_of: Integers) -> float:
        return float(self._strength(*self._totals(team_of)).var())

    def trade(self, team_of: Integers) -> bool:
        """Make the trade of two blocks that evens the teams most, if any does."""
        team = np.concatenate([team_of, np.arange(self.teams)])
        skills, sizes = (np.append(own, np.zeros(self.teams)) for own in (self.skills, self.sizes))
        team_skills, team_sizes = self._totals(team_of)
        now = self._strength(team_skills, team_sizes)

        # Each table is about the team of the row's block, once it has the column's block instead.
        new_sizes = (team_sizes[team] - sizes)[:, None] + sizes
        new = self._strength((team_skills[team] - skills)[:, None] + skills, new_sizes)
        clashes = (team[:, None] == team) @ self.rivals - self.rivals
        fits = (new_sizes >= self.capacities[-1]) & (new_sizes <= self.capacities[0])
        allowed = fits & (clashes == 0) & (team[:, None] != team)

        new, now = new - now.mean(), now - now.mean()
        shift, squares = new - now[team, None], new**2 - now[team, None] ** 2
        change = squares + squares.T - (shift + shift.T) ** 2 / self.teams
        change[~(allowed & allowed.T)] = 0
        one, other = divmod(int(change.argmin()), len(team))
        if change[one, other] >= -NEGLIGIBLE * (1 + (now**2).sum()):
            return False
        team[[one, other]] = team[[other, one]]
        team_of[:] = team[: len(team_of)]
        return True

    def _totals(self, team_of: Integers) -> tuple[Floats, Floats]:
        skills, sizes = (np.bincount(team_of, own, self.teams) for own in (self.skills, self.sizes))
        return skills.astype(float), sizes.astype(float)

    def _strength(self, skills: Floats, sizes: Floats) -> Floats:
        if self.pool.sums_players:
            return skills
        sizes = np.maximum(sizes, 1)
        return skills / sizes + self.pool.size_worth * np.log(sizes)
