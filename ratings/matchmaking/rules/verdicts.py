"""How good a match promises to be, and why, in numbers and in words."""

from dataclasses import dataclass
from datetime import date
from itertools import combinations
from typing import Literal

import numpy as np

from ratings.systems import Strengths
from ratings.systems.strengths import match_quality

POOR_QUALITY = 0.5
# The favourite's expected score up to which a match is called even, close, or a test.
CLOSENESS = [(0.56, "Even match"), (0.66, "Close match"), (0.8, "A clear favourite")]
RECENT_DAYS = 14


@dataclass(frozen=True)
class MatchQuality:
    """With more than two sides, the figures but for `chances` are means over each two of them."""

    chances: tuple[float, ...]  # Of coming first, with draws shared out.
    quality: float
    certainty: float  # What the quality would be between sides of equal skill.
    favourite: float  # The better side's expected score.

    @classmethod
    def on(cls, sides: Strengths) -> "MatchQuality":
        pairs = np.array(list(combinations(range(len(sides.table)), 2)))
        certainty = match_quality(np.zeros(pairs.shape), sides.variance[pairs], sides.noise[pairs])
        win, draw = sides.between(pairs[:, 0], pairs[:, 1])
        return cls(
            chances=tuple(sides.first_places().tolist()),
            quality=float(sides.qualities(pairs).mean()),
            certainty=float(certainty.mean()),
            favourite=0.5 + float(np.abs(win + draw / 2 - 0.5).mean()),
        )

    @property
    def warning(self) -> Literal["gap", "unsure"] | None:
        """Quality is certainty times evenness, and the smaller of the two takes the blame."""
        if self.quality >= POOR_QUALITY:
            return None
        return "gap" if self.quality / self.certainty < self.certainty else "unsure"

    @property
    def is_uneven(self) -> bool:
        """There is a clear favourite, or some side has under half of an equal chance."""
        return self.favourite > CLOSENESS[1][0] or min(self.chances) * len(self.chances) < 0.5

    @property
    def is_one_sided(self) -> bool:
        return self.favourite > CLOSENESS[-1][0]

    @property
    def closeness(self) -> str:
        if self.warning == "unsure" and self.certainty < POOR_QUALITY:
            return "Too early to call"
        return next((words for most, words in CLOSENESS if self.favourite <= most), "One-sided")


def freshness(last: date | None, today: date, *, as_partners: bool = False) -> str:
    """When some players last met, as in "have not met since March"."""
    if last is None:
        return "new partners" if as_partners else "have never met"
    met = "teamed up" if as_partners else "met"
    days = (today - last).days
    if days <= RECENT_DAYS:
        return f"{met} {'today' if days <= 0 else 'yesterday' if days == 1 else f'{days} days ago'}"
    if (last.year, last.month) == (today.year, today.month):
        return f"have not {met} for {days} days"
    return f"have not {met} since {last:%B}" + ("" if last.year == today.year else f" {last.year}")
