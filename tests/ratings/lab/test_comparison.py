import numpy as np
import pytest

from ratings.lab.rules.backtest import backtest
from ratings.lab.rules.comparison import compare
from ratings.lab.rules.scoring import Duels
from ratings.lab.rules.timeline import SeasonStart, Timeline
from ratings.systems import History, Start
from tests.ratings.systems.helpers import WITH_EVERY_OPTION, finish, random_games

SYSTEMS = {system.key: system for system in WITH_EVERY_OPTION}


@pytest.mark.parametrize(
    ("matches", "forecasts", "too_few", "verdict"),
    [
        (20, {"elo": 0.75}, True, "Too few matches to tell: it takes 30"),
        (32, {"elo": 0.9}, True, "no system is clearly better than a coin toss"),
        (400, {"elo": 0.2}, False, "Every system forecast worse than a coin toss"),
        (400, {"elo": 0.55, "margin": 0.75}, False, "Margin forecast best"),
        (
            400,
            {"elo": 0.72, "glicko2": 0.74, "margin": 0.75},
            True,
            "Margin leads, but there are too few matches to tell it from Glicko-2 or Elo.",
        ),
    ],
)
def test_the_verdict_claims_no_more_than_the_matches_show(matches, forecasts, too_few, verdict):
    three_wins_in_four = [finish(1, 2)] * 3 + [finish(2, 1)]
    duels = Duels.of(History.of(three_wins_in_four * (matches // 4)))
    found = compare(duels, {key: np.full(matches, chance) for key, chance in forecasts.items()})
    assert verdict in found.verdict
    assert (found.matches, found.too_few) == (matches, too_few)


@pytest.mark.parametrize("changed", [100, 130, 158])
def test_changing_a_later_result_changes_no_earlier_forecast(changed):
    def run(games):
        seasons = [SeasonStart(games[at].time, 0.5) for at in (50, 120)]
        return backtest(Timeline(History.of(games), [Start()] * 16, seasons), SYSTEMS, 100)

    games = random_games(2, 200)
    first = run(games)
    worst_first = sorted(games[changed].sides, key=lambda side: -side.place)
    upset = {id(side): place for place, side in enumerate(worst_first, 1)}
    sides = [s._replace(place=upset[id(s)], score=-50 * upset[id(s)]) for s in games[changed].sides]
    games[changed] = games[changed]._replace(sides=sides)
    second = run(games)

    assert first.tuned == second.tuned
    made_before = first.duels.match <= changed  # Its own forecast was made before its result.
    for key in SYSTEMS:
        same = first.forecasts[key] == second.forecasts[key]
        assert same[made_before].all()
        assert not same[~made_before].all()
