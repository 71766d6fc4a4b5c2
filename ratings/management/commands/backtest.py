from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

from core.csv_files import csv_lines
from jobs.commands import StandaloneCommand
from leagues.services.leagues import find_discipline, find_league
from ratings.lab.rules.backtest import BacktestReport, backtest
from ratings.lab.rules.comparison import COIN_TOSS
from ratings.lab.services.backtests import first_scored, prediction_rows
from ratings.settings.services import settings_of
from ratings.snapshots.services.history import load_history
from ratings.systems import build_predictors

COLUMNS = "{:<9}  {:>8}  {:>7}  {:>8}  {:>7}  {}"


class Command(StandaloneCommand):
    help = "Tune every rating system on earlier matches and score it on later ones. Saves nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league")
        parser.add_argument("--discipline")
        parser.add_argument(
            "--from",
            dest="day",
            required=True,
            type=_day,
            metavar="DATE",
            help="The first day to score, in the league's time zone.",
        )
        parser.add_argument(
            "--predictions", type=Path, metavar="FILE", help="Write each forecast to this CSV file."
        )
        parser.add_argument(
            "--untuned", action="store_true", help="Tune nothing, and use every default."
        )
        parser.add_argument("--json", action="store_true")

    def handle(self, *, league: str, day: date, predictions: Path | None, **options: Any) -> None:
        discipline = find_discipline(find_league(league), options["discipline"])
        past = load_history(discipline)
        start = first_scored(discipline, past, day)
        predictors, tuning = settings_of(discipline).predictors, not options["untuned"]
        if not tuning:
            predictors = build_predictors({key: {} for key in predictors})
        found = backtest(past.timeline, predictors, start, self.progress, tuning=tuning)
        if predictions:
            rows = prediction_rows(discipline, past, found)
            predictions.write_text(csv_lines(rows), encoding="utf-8", newline="")
        if options["json"]:
            self.write_json(_document(found.report, day))
        else:
            self.stdout.write("\n".join(_lines(found.report, day)))


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError as error:
        raise ArgumentTypeError("write it as YEAR-MONTH-DAY, such as 2024-09-01") from error


def _document(report: BacktestReport, day: date) -> dict[str, Any]:
    comparison = report.comparison
    scores = {
        each.key: asdict(each.score) | {"behind_best": asdict(each)["behind_best"]}
        for each in comparison.forecasters
    }
    return {
        "from": day.isoformat(),
        "tuned_on": report.tuned_on,
        "scored": comparison.matches,
        "best": comparison.best.key,
        "too_few": comparison.too_few,
        "verdict": str(comparison.verdict),
        "systems": {key: scores[key] | asdict(fit) for key, fit in report.fits.items()},
        COIN_TOSS: scores[COIN_TOSS],
    }


def _lines(report: BacktestReport, day: date) -> Iterator[str]:
    comparison = report.comparison
    yield f"Matches: {report.tuned_on:,} tuned on, {comparison.matches:,} scored from {day} on.\n"
    yield COLUMNS.format("", "Log loss", "Brier", "Accuracy", "Untuned", "Behind the best (95%)")
    for each in comparison.forecasters:
        score, fit, gap = each.score, report.fits.get(each.key), each.behind_best
        yield COLUMNS.format(
            str(each.label),
            f"{score.log_loss:.4f}",
            f"{score.brier:.4f}",
            "" if score.accuracy is None else f"{score.accuracy:.1%}",
            f"{fit.untuned.log_loss:.4f}" if fit else "",
            f"{gap.mean:.4f} ({gap.low:.4f} to {gap.high:.4f})" if gap else "",
        ).rstrip()
    yield f"\n{comparison.verdict}"
    if changes := {key: fit.parameters for key, fit in report.fits.items() if fit.parameters}:
        yield "\nTuned values, as `configure` takes them:"
        for key, values in changes.items():
            yield " ".join(f"{key}.{name}={value:g}" for name, value in values.items())
