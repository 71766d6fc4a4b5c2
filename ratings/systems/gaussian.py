"""The normal distribution, cut off as a result demands, and safe far out in its tails."""

import math

from core.compiled import lean_step

ROOT_HALF = math.sqrt(0.5)
ROOT_TWO_PI = math.sqrt(2 * math.pi)
# Beyond this many deviations the density nears underflow, and a continued fraction takes over.
FAR_TAIL = 25.0
# A narrower interval is as good as a point, and its two ends would cancel.
NARROWEST = 1e-5


@lean_step
def cdf(x: float) -> float:
    return 0.5 * math.erfc(-x * ROOT_HALF)


@lean_step
def _tail_excess(x: float) -> float:
    """Return how far beyond a large `x` the tail's mean lies, by Laplace's continued fraction."""
    return 1 / (x + 2 / (x + 3 / (x + 4 / (x + 5 / (x + 6 / x)))))


@lean_step
def _tail_mean(x: float) -> float:
    """Return the mean of a standard normal variable that is known to exceed `x`."""
    if x > FAR_TAIL:
        return x + _tail_excess(x)
    return math.exp(-0.5 * x * x) / (ROOT_TWO_PI * cdf(-x))


@lean_step
def win_correction(lead: float, margin: float) -> tuple[float, float]:
    """Return the paper's v and w: how a win shifts the mean lead, and shrinks its variance."""
    shortfall = margin - lead
    v = _tail_mean(shortfall)
    return v, min(v * (_tail_excess(shortfall) if shortfall > FAR_TAIL else v - shortfall), 1.0)


@lean_step
def draw_correction(lead: float, margin: float) -> tuple[float, float]:
    """Compute the paper's v and w for a draw, with each term over the near edge's density."""
    if margin < NARROWEST:
        return -lead, 1.0
    if margin - abs(lead) > FAR_TAIL:
        return 0.0, 0.0
    near, far = abs(lead) - margin, abs(lead) + margin
    far_density = math.exp(-2 * margin * abs(lead))
    mass = 1 / _tail_mean(near) - far_density / _tail_mean(far)
    v = (1 - far_density) / mass
    w = v * v - (near - far * far_density) / mass
    return -math.copysign(v, lead), min(max(w, 0.0), 1.0)
