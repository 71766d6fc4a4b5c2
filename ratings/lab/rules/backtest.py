"""Tune each system on earlier matches, and judge it on later ones that the tuning never saw."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from core.messages import Text
from core.messages import gettext as _
from ratings.lab.rules.comparison import SystemComparison, compare, gap
from ratings.lab.rules.scoring import Difference, Duels, ForecastScore, score
from ratings.lab.rules.timeline import Timeline
from ratings.lab.rules.tuning import tune
from ratings.systems import Predictor
from ratings.systems.history import Floats

STEPS_A_SYSTEM = 100

Progress = Callable[[int, int, Text], None]


@dataclass(frozen=True)
class Fit:
    """What tuning did to one system."""

    parameters: dict[str, float]  # Those that it changed.
    untuned: ForecastScore
    gain: Difference | None  # The fall in log loss. None with too few matches.


@dataclass(frozen=True)
class BacktestReport:
    tuned_on: int
    comparison: SystemComparison  # Of the tuned systems.
    fits: dict[str, Fit]


class Backtest(NamedTuple):
    report: BacktestReport
    tuned: dict[str, Predictor]
    duels: Duels
    forecasts: dict[str, Floats]  # Each tuned system's expected score, for each duel.


def backtest(
    timeline: Timeline,
    systems: Mapping[str, Predictor],
    start: int,
    progress: Progress = lambda done, total, note: None,
    *,
    tuning: bool = True,
) -> Backtest:
    """Tune on the first `start` matches, then forecast each of the rest from those before it."""
    tuned_on = start if tuning else 0
    earlier, duels = timeline.between(0, tuned_on), Duels.of(timeline.history, start)
    total = STEPS_A_SYSTEM * len(systems)
    tuned, forecasts, fits = {}, {}, {}
    for done, (key, system) in enumerate(systems.items()):

        def advance(share: float, done: int = done, label: Text = system.label) -> None:
            progress(
                round(STEPS_A_SYSTEM * (done + share)),
                total,
                _("Tuning %(system)s") % {"system": label},
            )

        tuned[key] = tune(system, earlier, advance)
        forecasts[key] = timeline.forecast(tuned[key], duels)
        untuned, old = timeline.forecast(system, duels), system.values()
        changes = {name: new for name, new in tuned[key].values().items() if new != old[name]}
        fits[key] = Fit(changes, score(duels, untuned), gap(duels, untuned, forecasts[key]))
    progress(total, total, _("Finishing"))
    report = BacktestReport(tuned_on, compare(duels, forecasts), fits)
    return Backtest(report, tuned, duels, forecasts)
