import csv
import json
import math
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError

from leagues.models import League
from leagues.services.matches import void_match
from ratings.settings.services import offer_trueskill
from tests.ratings.lab.conftest import day
from tests.support.outside import outside_file

SYSTEMS = ["elo", "trueskill", "glicko2", "margin", "blend"]


@pytest.fixture
def backtest(command, tmp_path):
    """The command's JSON, and the rows of its predictions."""

    def run(since, league="club", *options):
        file = tmp_path / "predictions.csv"
        options = "--from", since, "--predictions", file, "--json", *options
        printed = command("backtest", league, *options)
        with file.open(encoding="utf-8", newline="") as lines:
            return json.loads(printed), list(csv.DictReader(lines))

    return run


def log_loss(rows, system, results):
    chances = [float(row[system]) for row in rows]
    pairs = zip(chances, results, strict=True)
    return -sum(y * math.log(p) + (1 - y) * math.log(1 - p) for p, y in pairs) / len(rows)


@pytest.mark.parametrize(
    ("file", "since", "scores", "target", "blend_target", "plain_elo"),
    [
        ("football", "2010-01-01", ("home_score", "away_score"), 0.5480, 0.5475, 0.5743),
        ("nfl", "2000-08-01", ("score1", "score2"), 0.6285, 0.6280, 0.6580),
    ],
)
def test_tuned_margin_and_the_blend_meet_their_targets_on_real_results(
    command, backtest, file, since, scores, target, blend_target, plain_elo
):
    path = outside_file(f"data/{file}.csv")
    command("import_results", file, path)
    report, rows = backtest(since, file)

    with path.open(encoding="utf-8") as lines:
        later = [row for row in csv.DictReader(lines) if row["date"] >= since]
    leads = [int(row[scores[0]]) - int(row[scores[1]]) for row in later]
    results = [(lead > 0) + (lead == 0) / 2 for lead in leads]
    assert log_loss(rows, "blend", results) <= blend_target
    loss = log_loss(rows, "margin", results)
    assert loss <= target
    assert report["systems"]["margin"]["log_loss"] == pytest.approx(loss)
    assert report["systems"]["elo"]["untuned"]["log_loss"] == pytest.approx(plain_elo, abs=5e-5)
    assert report["best"] in ("margin", "blend")
    assert all(report["systems"][key]["behind_best"]["low"] > 0 for key in SYSTEMS[:3])


def test_untuned_scores_every_default_whatever_the_settings(history, backtest, command):
    history(90)
    tuned, _ = backtest(day(50))
    command("configure", "club", "elo.k=5")
    report, rows = backtest(day(50), "club", "--untuned")
    assert (report["tuned_on"], list(rows[0])[3:]) == (0, SYSTEMS)
    for key, scores in report["systems"].items():
        assert scores["parameters"] == {}
        assert scores["log_loss"] == tuned["systems"][key]["untuned"]["log_loss"]


def test_it_scores_from_the_day_on_and_changes_nothing(history, backtest, command):
    history(90)

    def everything():
        return League.objects.get().version, command("configure", "club")

    before = everything()
    report, rows = backtest(day(50))
    assert (report["tuned_on"], report["scored"]) == (50, 40)
    assert report["coin_toss"]["log_loss"] == pytest.approx(math.log(2))
    assert list(rows[0]) == ["date", "side_a", "side_b", *SYSTEMS]
    assert [row["date"] for row in rows] == [str(day(n)) for n in range(50, 90)]
    assert everything() == before


def test_voiding_a_later_match_changes_no_earlier_prediction(history, backtest, discipline):
    history(90)
    _, before = backtest(day(50))
    void_match(discipline.matches.oldest_first()[70])
    _, after = backtest(day(50))
    assert after[:20] == before[:20]
    assert after[20:] != before[21:]


def test_the_printed_values_can_be_given_to_configure(history, backtest, command):
    history(90)
    printed = command("backtest", "club", "--from", day(50))
    command("configure", "club", *printed.partition("takes them:")[2].split())
    for scores in backtest(day(50))[0]["systems"].values():
        assert scores["log_loss"] == pytest.approx(scores["untuned"]["log_loss"])


def test_predictions_are_of_two_sided_matches_by_the_leagues_own_clock(league, play, backtest):
    League.objects.update(time_zone="Europe/Paris")
    offer_trueskill(league, False)
    play("Ana", "Ben", played_at=datetime(2024, 6, 30, 21, 59, tzinfo=UTC))
    midnight = datetime(2024, 6, 30, 22, tzinfo=UTC)
    play("Zoé + Ben", "=Cy + Ana", scores=[5, 11], played_at=midnight)
    play("Ana", "Ben", "Zoé", played_at=midnight)
    play("Ana", "Ben", played_at=midnight, rated=False)
    report, (row,) = backtest("2024-07-01")
    assert (report["tuned_on"], report["scored"]) == (1, 2)
    assert list(row.values())[:3] == ["2024-07-01", "Zoé + Ben", "'=Cy + Ana"]
    assert list(row)[3:] == ["elo", "glicko2", "margin", "blend"]
    assert float(row["elo"]) < 0.5


def test_with_too_few_matches_it_says_so(play, command):
    play("Ana", "Ben", scores=[1, 1])
    assert "Too few matches to tell" in command("backtest", "club", "--from", "0001-01-01")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["club", "--from", "9999-12-31"], "none is rated from 9999-12-31 on"),
        (["club", "--from", "1/2/2020"], "YEAR-MONTH-DAY"),
        (["club"], "--from"),
        (["nowhere", "--from", "2020-01-01"], "nowhere"),
        (["club", "--from", "2020-01-01", "--predictions", "absent/x.csv"], "No such file"),
    ],
)
def test_refusals_name_their_cause(play, command, arguments, message):
    play("Ana", "Ben")
    with pytest.raises(CommandError, match=message):
        command("backtest", *arguments)
