"""The matches most worth playing, each with its reason."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

import numpy as np
from django.utils.translation import gettext as _

from ratings.matchmaking.rules.costs import Costs
from ratings.matchmaking.rules.meetings import Pair, opponents_in, partners_in, square
from ratings.matchmaking.rules.pool import Pool, Sides
from ratings.matchmaking.rules.quality import MatchQuality
from ratings.matchmaking.rules.reasons import describe_last_meeting, match_reason
from ratings.matchmaking.rules.shapes import MatchShape
from ratings.systems.history import Floats

# What a meeting today costs, and the days in which that halves.
REMATCH_COST = 0.4
HALF_LIFE = 21


@dataclass(frozen=True)
class Suggestion:
    sides: Sides
    verdict: MatchQuality
    reason: str


@dataclass(frozen=True)
class LastMet:
    today: date
    as_partners: Mapping[Pair, date]
    as_opponents: Mapping[Pair, date]
    # Those whose oldest matches were not read, and of whom "never" cannot be said.
    cut_short: frozenset[int] = frozenset()

    def costs(self, pool: Pool) -> Costs:
        def fading(dates: Mapping[Pair, date]) -> Floats:
            ages = {pair: max((self.today - day).days, 0) for pair, day in dates.items()}
            return square(pool.size, {pair: 0.5 ** (age / HALF_LIFE) for pair, age in ages.items()})

        partnered, opposed = fading(self.as_partners), fading(self.as_opponents)
        return Costs(pool, REMATCH_COST * partnered, REMATCH_COST * opposed)

    def in_words(self, sides: Sides) -> str:
        """Say when the partners last met where there are teams, and otherwise the opponents."""
        partners = [self.as_partners.get(pair) for pair in partners_in(sides)]
        dates = partners or [self.as_opponents.get(pair) for pair in opponents_in(sides)]
        last = max(filter(None, dates), default=None)
        if None in dates and any(self.cut_short.intersection(side) for side in sides):
            if partners:
                return (
                    _("some have not teamed up lately") if last else _("have not teamed up lately")
                )
            return _("some have not met lately") if last else _("have not met lately")
        if last and None in dates:
            return _("a new partnership") if partners else _("some have never met")
        return describe_last_meeting(
            last, self.today, as_partners=bool(partners), only_some=len(set(dates)) > 1
        )


def suggest(
    pool: Pool, last_met: LastMet, shape: MatchShape, count: int, *, player: int | None = None
) -> list[Suggestion]:
    """Pick the best few matches, all with `player` if given. Nobody else is in two of them.

    Every possible match is weighed, so the pool should be a shortlist.
    """
    possible = list(shape.matches_among(range(pool.size)))
    if player is not None:
        possible = [sides for sides in possible if any(player in side for side in sides)]
    if not possible:
        return []
    matches = np.array(possible)
    costs = last_met.costs(pool).of(matches)
    suggestions: list[Suggestion] = []
    while len(suggestions) < count and np.isfinite(costs).any():
        sides = possible[costs.argmin()]
        verdict = pool.verdict(sides)
        if suggestions and player is None and verdict.is_one_sided:
            break  # These two are only what the better matches have left over.
        reason = match_reason(verdict.closeness, last_met.in_words(sides))
        suggestions.append(Suggestion(sides, verdict, reason))
        taken = [other for side in sides for other in side if other != player]
        costs[np.isin(matches, taken).any(axis=(1, 2))] = np.inf
    return suggestions
