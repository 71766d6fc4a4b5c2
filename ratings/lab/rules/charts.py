"""Charts of a comparison: the calibration plot, and intervals on one scale."""

from collections.abc import Sequence
from math import floor
from typing import NamedTuple

from core.charts import Axis, Chart, shares
from ratings.lab.rules.comparison import COIN_TOSS, ScoredForecaster, SystemComparison
from ratings.lab.rules.scoring import Difference
from ratings.systems import PREDICTORS

COLOURS = {key: f"series-{n}" for n, key in enumerate([COIN_TOSS, *PREDICTORS])}
# A band of fewer matches is mostly luck, and would only pull its line about.
LEAST_PLOTTED = 10
NO_DIFFERENCE = Difference(0, 0, 0)


class Interval(NamedTuple):
    """In percentages of the chart's width."""

    low: float
    mean: float
    high: float
    zero: float


class IntervalRow(NamedTuple):
    forecaster: ScoredForecaster
    colour: str
    interval: Interval


def interval_rows(comparison: SystemComparison) -> list[IntervalRow]:
    gaps = [each.behind_best or NO_DIFFERENCE for each in comparison.forecasters]
    return [
        IntervalRow(each, COLOURS[each.key], interval)
        for each, interval in zip(comparison.forecasters, _intervals(gaps), strict=True)
    ]


def calibration_plot(comparison: SystemComparison) -> Chart | None:
    """Plot what favourites scored against what was forecast, if there is enough to draw."""
    lines = {
        COLOURS[each.key]: [
            (band.forecast, band.actual)
            for band in each.score.calibration
            if band.matches >= LEAST_PLOTTED
        ]
        for each in reversed(comparison.systems)  # The best is drawn last, on top.
    }
    actuals = [actual for points in lines.values() for _, actual in points]
    if not actuals:
        return None
    chart = Chart(shares(0.5, 1), shares(floor(10 * min(0.5, *actuals)) / 10, 1))
    chart.draw(f"line dashed {COLOURS[COIN_TOSS]}", [(0.5, 0.5), (1, 1)])
    for colour, points in lines.items():
        chart.draw(f"line {colour}", points)
        chart.dots(colour, points)
    return chart


def _intervals(gaps: Sequence[Difference]) -> list[Interval]:
    axis = Axis(min(gap.low for gap in gaps), max(gap.high for gap in gaps))
    return [Interval(*map(axis.place, (gap.low, gap.mean, gap.high, 0))) for gap in gaps]
