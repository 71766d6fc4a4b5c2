"""How good a match promises to be."""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np

from ratings.systems import Strengths
from ratings.systems.strengths import match_quality

POOR_QUALITY = 0.5
# The favourite's expected score up to which a match is called even, close, or clear.
CLOSENESS = {"even": 0.56, "close": 0.66, "favourite": 0.8}


@dataclass(frozen=True)
class MatchQuality:
    """With more than two sides, the figures but for `chances` are means over each two of them."""

    chances: tuple[float, ...]  # Of coming first, with draws shared out.
    quality: float
    certainty: float  # What the quality would be between sides of equal skill.
    favourite: float  # The better side's expected score.
    is_a_guess: bool = False  # It rests on players who have hardly played.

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
        """Why the quality is low, if it is: whichever of certainty and evenness is smaller."""
        if self.quality >= POOR_QUALITY:
            return None
        return "gap" if self.quality / self.certainty < self.certainty else "unsure"

    @property
    def is_uneven(self) -> bool:
        """Whether there is a clear favourite, or some side has under half of an equal chance."""
        return self.favourite > CLOSENESS["close"] or min(self.chances) * len(self.chances) < 0.5

    @property
    def is_one_sided(self) -> bool:
        return self.favourite > CLOSENESS["favourite"]

    @property
    def closeness(self) -> str:
        """A key of `CLOSENESS_LABELS`."""
        if self.warning == "unsure" and self.certainty < POOR_QUALITY:
            return "unsure"
        if self.is_a_guess:
            return "unsure"
        return next(
            (code for code, most in CLOSENESS.items() if self.favourite <= most), "one_sided"
        )
