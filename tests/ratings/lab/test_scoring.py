import math

import numpy as np
import pytest

from ratings.lab.rules.scoring import MOST_DUELS_A_MATCH, Band, Duels, difference, score
from ratings.systems import History
from tests.ratings.systems.helpers import finish


def test_scores_by_hand():
    duels = Duels.of(History.of([finish(1, 2), finish(2, 1), finish(1, 1), finish(2, 1)]))
    found = score(duels, np.array([0.75, 0.75, 0.5, 0.25]))
    assert found.log_loss == pytest.approx(-math.log(0.75 * 0.25 * 0.5 * 0.75) / 4)
    assert found.brier == pytest.approx((0.25**2 + 0.75**2 + 0 + 0.25**2) / 4)
    assert found.accuracy == pytest.approx(2 / 3)
    assert found.calibration == [Band(0.5, 0.5, 1), Band(0.75, 2 / 3, 3)]


def test_there_is_no_accuracy_where_nobody_won():
    assert score(Duels.of(History.of([finish(1, 1)])), np.array([0.6])).accuracy is None


def test_a_match_weighs_the_same_however_many_sides_it_has():
    games = [finish(1, 2), finish(*range(1, 41)), finish(3, 1, 2), finish(1, 2)]
    duels = Duels.of(History.of(games), start=1)
    assert list(np.bincount(duels.match)) == [0, MOST_DUELS_A_MATCH, 3, 1]
    assert np.bincount(duels.match, duels.share) == pytest.approx([0, 1, 1, 1])
    assert np.all(duels.first != duels.second)
    assert list(duels.result[duels.match == 2]) == [0, 0, 1]


def test_the_interval_covers_the_true_difference_about_95_times_in_100():
    generator = np.random.default_rng(0)
    duels = Duels.of(History.of([finish(1, 2)] * 200))
    truth = -(0.7 * math.log(0.7) + 0.3 * math.log(0.3)) - math.log(2)
    covered = 0
    for _ in range(1000):
        played = duels._replace(result=1.0 * (generator.random(200) < 0.7))
        found = difference(played, np.full(200, 0.7), np.full(200, 0.5))
        covered += found.low < truth < found.high
    assert 925 < covered < 975
