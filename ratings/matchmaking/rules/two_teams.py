"""The most even splits into two teams, found by weighing every one."""

from collections.abc import Sequence

import numpy as np

from ratings.matchmaking.rules.pins import Blocks, impossible
from ratings.matchmaking.rules.pool import Pool, Sides
from ratings.systems.history import Floats, Integers

# Players whose teams depend on each other. One of its lists joins the first team.
Choice = tuple[list[int], list[int]]


def best_splits(pool: Pool, blocks: Blocks, count: int) -> list[Sides]:
    """Find the most even splits. Each half is summed alone, so a split costs one addition."""
    choices = _choices(blocks)
    size, skill = pool.size // 2, pool.alone.mean
    # Both a sum and a mean are linear in the first team's total, so one total is ideal.
    ideal = skill.sum() * (0.5 if pool.sums_players else size / pool.size)
    others = pool.size - size
    ideal += pool.size_worth * np.log(others / size) * size * others / pool.size
    half = (len(choices) + 1) // 2
    left_sizes, left = _subsets(choices[:half], skill)
    right_sizes, right = _subsets(choices[half:], skill)
    if pool.size % 2 == 0:
        left_sizes[1::2] = -1  # Swapping two teams of one size makes no new split.

    found = []
    for left_size in range(size + 1):
        rows = np.flatnonzero(left_sizes == left_size)
        columns = np.flatnonzero(right_sizes == size - left_size)
        gaps = np.abs(np.add.outer(left[rows] - ideal, right[columns])).ravel()
        for _ in range(min(count, len(gaps))):
            best = gaps.argmin()
            row, column = divmod(best, len(columns))
            found.append((gaps[best], int(rows[row] | columns[column] << half)))
            gaps[best] = np.inf
    if not found:
        raise impossible()
    return [_teams(choices, bits) for _, bits in sorted(found)[:count]]


def _choices(blocks: Blocks) -> list[Choice]:
    """Group the blocks that pins tie together. With two teams, a rival's rival is a team-mate."""
    side_of: dict[int, int] = {}
    choices = []
    for start in range(len(blocks.members)):
        if start in side_of:
            continue
        choice: Choice = ([], [])
        side_of[start], linked = 0, [start]
        for block in linked:
            choice[side_of[block]].extend(blocks.members[block])
            for rival in blocks.rivals[block]:
                if rival not in side_of:
                    side_of[rival] = 1 - side_of[block]
                    linked.append(rival)
                elif side_of[rival] == side_of[block]:
                    raise impossible()
        choices.append(choice)
    return choices


def _subsets(choices: Sequence[Choice], skill: Floats) -> tuple[Integers, Floats]:
    """Return the first team's size and total skill, indexed by a bit for each choice."""
    sizes, totals = np.zeros(1, np.int64), np.zeros(1)
    for choice in choices:
        sizes = np.concatenate([sizes + len(players) for players in choice])
        totals = np.concatenate([totals + skill[players].sum() for players in choice])
    return sizes, totals


def _teams(choices: Sequence[Choice], bits: int) -> Sides:
    return tuple(
        tuple(p for at, choice in enumerate(choices) for p in choice[(bits >> at & 1) ^ team])
        for team in (0, 1)
    )
