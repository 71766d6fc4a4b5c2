"""How well each system forecasts real results once tuned, and how long tuning takes."""

import csv
from collections.abc import Iterator
from datetime import date
from io import StringIO

import numpy as np
from django.core.management import call_command

import benchmarks.site  # noqa: F401
from benchmarks.harness import REAL_DATA, Figure, best_time
from benchmarks.peer_ratings import peer_replay
from leagues.models import Discipline
from ratings.lab.rules.backtest import Backtest, backtest
from ratings.lab.rules.scoring import difference, score
from ratings.lab.rules.timeline import Timeline
from ratings.lab.rules.tuning import tune
from ratings.lab.services.backtests import first_scored
from ratings.snapshots.services.history import load_history
from ratings.systems import SYSTEMS, Margin

TARGETS = {"football": (date(2010, 1, 1), 0.5480), "nfl": (date(2000, 8, 1), 0.6285)}


def figures() -> Iterator[Figure]:
    for name, (day, target) in TARGETS.items():
        file = REAL_DATA / f"{name}.csv"
        if not file.exists():
            yield Figure(f"Forecast {file.name}", "skipped, as the file is absent")
            continue
        call_command("import_results", name, file, stdout=StringIO(), stderr=StringIO())
        discipline = Discipline.objects.get(league__slug=name)
        past = load_history(discipline)
        systems = {key: kind() for key, kind in SYSTEMS.items()}
        found = backtest(past.timeline, systems, first_scored(discipline, past, day))
        for each in found.report.comparison.systems:
            work, marks = f"{each.label} on {file.name} from {day}", each.score
            measured = (
                f"log loss {marks.log_loss:.4f} "
                f"({found.report.fits[each.key].untuned.log_loss:.4f} untuned), "
                f"Brier {marks.brier:.4f}, accuracy {marks.accuracy:.1%}"
            )
            if each.key == Margin.key:
                yield Figure(work, measured, f"at most {target:.4f}", marks.log_loss <= target)
            else:
                yield Figure(work, measured)
        yield _beside_fivethirtyeight(found, day) if name == "nfl" else _tuning_time(past.timeline)


def _beside_fivethirtyeight(found: Backtest, day: date) -> Figure:
    with (REAL_DATA / "nfl.csv").open(encoding="utf-8") as file:
        later = [row for row in csv.DictReader(file) if row["date"] >= day.isoformat()]
    theirs = np.array([float(row["elo_prob1"]) for row in later])
    gap = difference(found.duels, theirs, found.forecasts[Margin.key])
    return Figure(
        "FiveThirtyEight's own forecasts of those games",
        f"log loss {score(found.duels, theirs).log_loss:.4f}: {gap.mean:.4f} behind Margin "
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
