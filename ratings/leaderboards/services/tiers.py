"""Named bands of ratings, and the badges that they give."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, log10
from typing import Any, NamedTuple

import numpy as np
from django.contrib.auth.models import User

from core.errors import Refusal
from core.messages import gettext as _
from core.messages import ngettext, pgettext
from leagues.models import Discipline
from leagues.models.players import MAX_RATING
from leagues.rules.names import name_key, tidy_name
from leagues.services.editing import edit_league
from ratings.activity import RatingActivity
from ratings.leaderboards.rules.ranking import PlayerRanking, PlayerStanding
from ratings.models import Tier
from ratings.systems import System

MOST_TIERS = 7
MAX_TIER_NAME_LENGTH = 30
OUT_OF_RANGE = _("A tier starts at a rating within ±%(limit)s.") % {"limit": MAX_RATING}
# Each suggested tier, and the share of ranked players who are below it.
SUGGESTED = [
    (pgettext("tier", "Diamond"), 0.92),
    (pgettext("tier", "Gold"), 0.7),
    (pgettext("tier", "Silver"), 0.35),
    (pgettext("tier", "Bronze"), 0.0),
]


class Badge(NamedTuple):
    name: str
    floor: float
    level: int  # From 1 at the top. It chooses the colour.


@dataclass(frozen=True)
class TierScale:
    badges: list[Badge]  # Highest first.
    decimals: int

    @classmethod
    def of(cls, discipline: Discipline, system: System) -> "TierScale":
        tiers = stored_tiers(discipline, system)
        badges = [Badge(name, floor, level) for level, (name, floor) in enumerate(tiers, 1)]
        return cls(badges, system.decimals)

    def badge_of(self, standing: PlayerStanding) -> Badge | None:
        """Find a ranked player's badge, by their rating as it is shown."""
        rating = round(standing.rating, self.decimals)
        reached = (badge for badge in self.badges if badge.floor <= rating)
        return next(reached, None) if standing.rank else None

    def next_for(self, standing: PlayerStanding) -> Badge | None:
        rating = round(standing.rating, self.decimals)
        above = (badge for badge in reversed(self.badges) if badge.floor > rating)
        return next(above, None) if standing.rank else None


def stored_tiers(discipline: Discipline, system: System) -> list[tuple[str, float]]:
    """Load each tier's name and lowest rating, highest first."""
    return list(discipline.tiers.filter(system=system.key).values_list("name", "floor"))


def set_tiers(
    discipline: Discipline,
    system: System,
    tiers: Sequence[tuple[str, float]],
    actor: User | None = None,
) -> None:
    """Replace the tiers on a system's scale with these names and lowest ratings."""
    tiers = sorted(((tidy_name(name), low) for name, low in tiers), key=lambda tier: -tier[1])
    _check(tiers)
    with edit_league(discipline.league, actor) as edit:
        before = stored_tiers(discipline, system)
        if before == tiers:
            return
        discipline.tiers.filter(system=system.key).delete()
        Tier.objects.bulk_create(
            Tier(discipline=discipline, system=system.key, name=name, floor=low)
            for name, low in tiers
        )
        edit.log(
            RatingActivity.TIERS_CHANGED, before=_for_the_log(before), after=_for_the_log(tiers)
        )


def suggested_tiers(board: PlayerRanking) -> list[tuple[str, float]]:
    """Return tiers at round ratings that share out the ranked players, with few at the top."""
    ratings = board.shown.rating[board.ranked]
    if len(ratings) < len(SUGGESTED) or not np.ptp(ratings):
        return []
    step = 10.0 ** floor(log10(np.ptp(ratings) / 10))
    labels, shares = zip(*SUGGESTED, strict=True)
    floors = np.floor(np.quantile(ratings, shares) / step) * step
    names = {round(low, 6): str(name) for name, low in zip(labels, floors.tolist(), strict=True)}
    return [(name, low) for low, name in names.items()]


def _check(tiers: Sequence[tuple[str, float]]) -> None:
    if len(tiers) > MOST_TIERS:
        raise Refusal(
            ngettext(
                "There can be at most %(count)s tier.",
                "There can be at most %(count)s tiers.",
                MOST_TIERS,
            )
            % {"count": MOST_TIERS}
        )
    if any(len(name) > MAX_TIER_NAME_LENGTH for name, _low in tiers):
        raise Refusal(
            ngettext(
                "A tier's name has at most %(count)s character.",
                "A tier's name has at most %(count)s characters.",
                MAX_TIER_NAME_LENGTH,
            )
            % {"count": MAX_TIER_NAME_LENGTH}
        )
    if not all(abs(low) <= MAX_RATING for _name, low in tiers):
        raise Refusal(OUT_OF_RANGE)
    if len({low for _name, low in tiers}) < len(tiers):
        raise Refusal(_("Two tiers cannot start at the same rating."))
    if len({name_key(name) for name, _low in tiers}) < len(tiers):
        raise Refusal(_("Two tiers cannot have the same name."))


def _for_the_log(tiers: Sequence[tuple[str, float]]) -> dict[str, Any]:
    return {"tiers": [{"name": name, "low": low} for name, low in tiers]}
