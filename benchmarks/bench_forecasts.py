"""How well each system forecasts: as a league gets it, and on real results also once tuned."""

import benchmarks.site  # noqa: F401

# isort: split
import csv
from collections.abc import Iterator, Sequence
from statistics import fmean, stdev

import numpy as np

from benchmarks.harness import REAL_DATA, Figure, best_time
from benchmarks.histories import REAL, SPREADS, Scored, clubs, real_history
from benchmarks.peer_ratings import peer_replay
from ratings.lab.rules.backtest import backtest
from ratings.lab.rules.scoring import Duels, difference, score
from ratings.lab.rules.timeline import Timeline
from ratings.lab.rules.tuning import tune
from ratings.systems import SYSTEMS, Blend, Predictor

# Any other history has to beat the best of the other systems.
TARGETS = {"football": 0.5475, "nfl": 0.6280, 0.3: 0.680, 0.7: 0.565, 1.4: 0.420}


def figures() -> Iterator[Figure]:
    for name, day in REAL.items():
        if not (found := real_history(name)):
            yield Figure(f"Forecast {name}.csv", "skipped, as the file is absent")
            continue
        yield _untuned(f"{name}.csv from {day}", [found], TARGETS.get(name))
        yield _tuned(found)
        if name == "nfl":
            yield _beside_fivethirtyeight(found)
        if name == "football":
            yield _tuning_time(found.timeline)
    for spread in SPREADS:
        yield _untuned(f"200 made-up clubs, spread {spread}", clubs(spread), TARGETS[spread])
    yield _untuned("200 made-up clubs of doubles, spread 1.4", clubs(1.4, a_side=2), None)


def _log_losses(predictor: Predictor, histories: Sequence[Scored]) -> Iterator[float]:
    for timeline, start in histories:
        duels = Duels.of(timeline.history, start)
        yield score(duels, timeline.forecast(predictor, duels)).log_loss


def _untuned(work: str, histories: Sequence[Scored], target: float | None) -> Figure:
    each = list(_log_losses(Blend(), histories))
    error = f" (standard error {stdev(each) / len(each) ** 0.5:.4f})" if len(each) > 1 else ""
    others = {kind.label: fmean(_log_losses(kind(), histories)) for kind in SYSTEMS.values()}
    ours, target = fmean(each), target or min(others.values())
    listed = ", ".join(f"{label} {loss:.4f}" for label, loss in others.items())
    return Figure(
        f"Log loss, untuned: {work}",
        f"Blend {ours:.4f}{error}; {listed}",
        f"at most {target:.4f}",
        ours <= target,
    )


def _tuned(found: Scored) -> Figure:
    systems = {key: kind() for key, kind in SYSTEMS.items()}
    marks = backtest(found.timeline, systems, found.start).report.comparison.systems
    listed = ", ".join(f"{each.label} {each.score.log_loss:.4f}" for each in marks)
    return Figure("The same, tuned on the earlier matches", listed)


def _beside_fivethirtyeight(found: Scored) -> Figure:
    with (REAL_DATA / "nfl.csv").open(encoding="utf-8") as file:
        later = [row for row in csv.DictReader(file) if row["date"] >= REAL["nfl"].isoformat()]
    theirs = np.array([float(row["elo_prob1"]) for row in later])
    duels = Duels.of(found.timeline.history, found.start)
    gap = difference(duels, theirs, found.timeline.forecast(Blend(), duels))
    return Figure(
        "FiveThirtyEight's own forecasts of those games",
        f"log loss {score(duels, theirs).log_loss:.4f}: {gap.mean:.4f} behind the blend "
        f"(95% interval {gap.low:.4f} to {gap.high:.4f})",
    )


def _tuning_time(timeline: Timeline) -> Figure:
    ours = best_time(lambda: [tune(kind(), timeline) for kind in SYSTEMS.values()], 1)
    peer = best_time(lambda: peer_replay(timeline.history), 1)
    return Figure(
        "Tune all four systems on the whole of football.csv",
        f"{ours:.1f} s, {ours / peer:.2f} of one replay in `trueskill` ({peer:.1f} s)",
        "at most 2",
        ours <= 2 * peer,
    )
