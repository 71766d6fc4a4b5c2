"""Splitting players into teams whose sizes differ by one at most, and whose strengths are even."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from django.utils.translation import ngettext

from core.errors import Refusal
from ratings.matchmaking.rules.many_teams import good_splits
from ratings.matchmaking.rules.pins import Blocks, TeamPin
from ratings.matchmaking.rules.pool import Pool, Sides
from ratings.matchmaking.rules.quality import MatchQuality
from ratings.matchmaking.rules.two_teams import best_splits

MAX_PLAYERS = 40
EXACT_PLAYERS = 24
ALTERNATIVES = 3

Imbalance = Literal["sizes", "pins", "gap", "guess"]


@dataclass(frozen=True)
class Split:
    teams: Sides  # Each with its strongest player first.
    verdict: MatchQuality


def is_exact(players: int, teams: int) -> bool:
    return teams == 2 and players <= EXACT_PLAYERS


def balance(
    pool: Pool, teams: int, pins: Sequence[TeamPin], generator: np.random.Generator
) -> list[Split]:
    """Find a few ways to make the teams, the most even first."""
    check_numbers(pool.size, teams)
    blocks = Blocks.of(pool.size, pins)
    if is_exact(pool.size, teams):
        found = best_splits(pool, blocks, ALTERNATIVES)
    else:
        found = good_splits(pool, blocks, teams, ALTERNATIVES, generator)
    rank = (-pool.alone.mean).argsort(kind="stable").argsort().tolist().__getitem__
    splits = []
    for sides in found:
        ranked = [tuple(sorted(side, key=rank)) for side in sides]
        ranked.sort(key=lambda side: rank(side[0]))
        splits.append(Split(tuple(ranked), pool.verdict(ranked)))
    return splits


def imbalance(
    pool: Pool, best: Split, pins: Sequence[TeamPin], generator: np.random.Generator
) -> Imbalance | None:
    """Tell why the best split is uneven, or return None where it is even enough."""
    if not best.verdict.is_uneven:
        return None
    if pins:
        unpinned = balance(pool, len(best.teams), [], generator)[0]
        return imbalance(pool, unpinned, [], generator) or "pins"
    if best.verdict.is_a_guess:
        return "guess"
    return "sizes" if is_outnumbered(pool, best.teams, best.verdict) else "gap"


def is_outnumbered(pool: Pool, sides: Sides, verdict: MatchQuality) -> bool:
    """Tell whether the weakest side has fewer players than the strongest, where numbers count."""
    by_chance = [side for _chance, side in sorted(zip(verdict.chances, sides, strict=True))]
    numbers_count = pool.sums_players or pool.size_worth > 0
    return numbers_count and verdict.is_uneven and len(by_chance[0]) < len(by_chance[-1])


def check_numbers(players: int, teams: int) -> None:
    if players > MAX_PLAYERS:
        raise Refusal(
            ngettext(
                "Teams can be made of at most %(count)s player.",
                "Teams can be made of at most %(count)s players.",
                MAX_PLAYERS,
            )
            % {"count": MAX_PLAYERS},
            field="players",
        )
    if players < teams:
        raise Refusal(
            ngettext(
                "Tick at least %(count)s player for %(count)s team.",
                "Tick at least %(count)s players for %(count)s teams.",
                teams,
            )
            % {"count": teams},
            field="players",
        )
