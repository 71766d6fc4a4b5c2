"""How good forecasts were. A forecast is an expected score, and a draw scores a half."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ratings.systems.history import Floats, History, Integers
from ratings.systems.strengths import Strengths

MOST_DUELS_A_MATCH = 45
# No forecast counts as surer than this, so that one upset cannot cost without limit.
LEAST_CHANCE = 1e-9
CALIBRATION_BANDS = 5
Z_95 = 1.96


class Duels(NamedTuple):
    """The pairs of sides on which forecasts are judged, in the order of their matches."""

    match: Integers
    first: Integers
    second: Integers
    result: Floats  # What the first side scored.
    share: Floats  # A match's duels share a weight of 1.

    @classmethod
    def of(cls, history: History, start: int = 0) -> "Duels":
        """List the duels from match `start` on: every pair, or a sample in a large field."""
        counts, generator = history.side_counts, np.random.default_rng(0)
        pairs = [np.empty((3, 0), np.int64)]
        for count in np.unique(counts[start:]):
            matches = start + np.flatnonzero(counts[start:] == count)[:, None]
            a, b = _pairs(count, len(matches), generator)
            first = history.first_side[matches]
            pairs.append(np.reshape(np.broadcast_arrays(matches, first + a, first + b), (3, -1)))
        table = np.concatenate(pairs, axis=1)
        match, first, second = table[:, np.argsort(table[0], kind="stable")]
        result = (1 + np.sign(history.place[second] - history.place[first])) / 2
        return cls(match, first, second, result, 1 / np.bincount(match)[match])

    @property
    def matches(self) -> int:
        return int(self.match[-1] - self.match[0]) + 1

    def expected(self, strengths: Strengths) -> Floats:
        win, draw = strengths.between(self.first, self.second)
        return np.clip(win + draw / 2, LEAST_CHANCE, 1 - LEAST_CHANCE)

    def losses(self, expected: Floats) -> Floats:
        return -(self.result * np.log(expected) + (1 - self.result) * np.log1p(-expected))


@dataclass(frozen=True)
class Band:
    """The favourites whose forecasts fell in one range, and what they really scored."""

    forecast: float
    actual: float
    matches: float


@dataclass(frozen=True)
class ForecastScore:
    log_loss: float
    brier: float
    accuracy: float | None  # Of the duels that had a winner, if any did.
    calibration: list[Band]


@dataclass(frozen=True)
class Difference:
    """One log loss less another, with its 95% interval."""

    mean: float
    low: float
    high: float


def score(duels: Duels, expected: Floats) -> ForecastScore:
    decisive = duels.share * (duels.result != 0.5)
    # An even forecast is half right.
    right = 0.5 + np.sign(expected - 0.5) * (duels.result - 0.5)
    return ForecastScore(
        log_loss=float(np.average(duels.losses(expected), weights=duels.share)),
        brier=float(np.average((expected - duels.result) ** 2, weights=duels.share)),
        accuracy=float(np.average(right, weights=decisive)) if decisive.any() else None,
        calibration=_calibration(duels, expected),
    )


def difference(duels: Duels, expected: Floats, baseline: Floats) -> Difference:
    """Compare two forecasters match by match, which cancels the luck that they share."""
    gaps = duels.share * (duels.losses(expected) - duels.losses(baseline))
    by_match = np.bincount(duels.match - duels.match[0], gaps)
    mean, error = by_match.mean(), by_match.std(ddof=1) / np.sqrt(len(by_match))
    return Difference(float(mean), float(mean - Z_95 * error), float(mean + Z_95 * error))


def _calibration(duels: Duels, expected: Floats) -> list[Band]:
    # From the favourite's side, because many leagues always type the winner first.
    forecast = np.maximum(expected, 1 - expected)
    actual = 0.5 + np.sign(expected - 0.5) * (duels.result - 0.5)
    band = ((forecast - 0.5) * 2 * CALIBRATION_BANDS).astype(int)
    sums = (np.bincount(band, duels.share * each) for each in (forecast, actual, 1))
    return [Band(float(f / n), float(a / n), float(n)) for f, a, n in zip(*sums, strict=True) if n]


def _pairs(count: int, matches: int, generator: np.random.Generator) -> tuple[Integers, Integers]:
    if count * (count - 1) // 2 <= MOST_DUELS_A_MATCH:
        first, second = np.triu_indices(count, 1)
        return first, second
    first = generator.integers(count, size=(matches, MOST_DUELS_A_MATCH))
    return first, (first + generator.integers(1, count, size=first.shape)) % count
