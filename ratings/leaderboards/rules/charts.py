"""Ratings over time, as charts and sparklines."""

from collections.abc import Iterable, Sequence

import numpy as np

from core.charts import Axis, Chart, DateAxis, whole_numbers
from ratings.leaderboards.rules.careers import Career
from ratings.systems import Shown, System
from ratings.systems.history import Floats

MOST_POINTS = 240
# Below this, dates tell matches apart too poorly, and they are counted instead.
LEAST_DAYS = 3
BAND_DEVIATIONS = 2
LEAST_GAP_BETWEEN_MARKS = 0.3
SPARKLINE_WIDTH, SPARKLINE_HEIGHT = 100, 30


def rating_chart(
    system: System, careers: Sequence[Career], seasons: Iterable[tuple[float, str]] = ()
) -> Chart | None:
    """Draw a line for each career, in a band of its uncertainty. None until someone has played."""
    drawn = {series: each for series, each in enumerate(careers, 1) if len(each.played)}
    if not drawn:
        return None
    x_axis = _time_axis(list(drawn.values()))
    curves = {series: _curve(career, x_axis) for series, career in drawn.items()}
    heights = np.concatenate([[s.rating, *_band(s)] for _, s in curves.values()], axis=None)
    margin = 0.06 * np.ptp(heights) or 1
    chart = Chart(x_axis, Axis(heights.min() - margin, heights.max() + margin))
    for series, (x, shown) in curves.items():
        if system.has_uncertainty:
            lows, highs = (zip(x, edge, strict=True) for edge in _band(shown))
            chart.band(f"series-{series}", lows, highs)
        if not np.array_equal(shown.mean, shown.rating):
            chart.draw(f"line dashed series-{series}", zip(x, shown.mean, strict=True))
        chart.draw(f"line series-{series}", zip(x, shown.rating, strict=True))
        chart.dots(f"series-{series}", [(x[-1], shown.rating[-1])])
    if isinstance(x_axis, DateAxis):
        _mark_seasons(chart, seasons)
    return chart


def sparkline(values: Floats) -> str:
    """Return the points of an SVG polyline."""
    x = np.linspace(0, SPARKLINE_WIDTH, len(values))
    y = SPARKLINE_HEIGHT * (values.max() - values) / (np.ptp(values) or 1)
    return " ".join(map("{:.0f},{:.0f}".format, x.tolist(), y.tolist()))


def _time_axis(careers: Sequence[Career]) -> Axis:
    first = min(career.entries["time"][1] for career in careers)
    last = max(career.entries["time"][-1] for career in careers)
    if last - first < LEAST_DAYS:
        return whole_numbers(0, max(len(career.entries) for career in careers) - 1)
    return DateAxis(first - _lead_in(first, last), last)


def _lead_in(first: float, last: float) -> float:
    """Return the room that a starting rating gets, since it has no date of its own."""
    return (last - first) / 50


def _curve(career: Career, axis: Axis) -> tuple[Floats, Shown]:
    """Keep the last point in each sliver of the axis, so that an evening's matches make a step."""
    x = np.arange(len(career.entries), dtype=np.float64)
    if isinstance(axis, DateAxis):
        x = career.entries["time"].copy()
        x[0] = max(axis.low, x[1] - _lead_in(axis.low, axis.high))
    sliver = np.ceil((x - axis.low) / (axis.high - axis.low) * MOST_POINTS)
    kept = np.flatnonzero(np.diff(sliver, append=np.inf))
    return x[kept], Shown(*(column[kept] for column in career.shown))


def _band(shown: Shown) -> tuple[Floats, Floats]:
    reach = BAND_DEVIATIONS * shown.deviation
    return shown.mean - reach, shown.mean + reach


def _mark_seasons(chart: Chart, seasons: Iterable[tuple[float, str]]) -> None:
    """Mark seasons from the latest back, leaving out those whose labels would overlap."""
    room = chart.x.high
    for time, name in sorted(seasons, reverse=True):
        if chart.x.low < time <= room:
            chart.mark(time, name)
            room = time - LEAST_GAP_BETWEEN_MARKS * (chart.x.high - chart.x.low)
