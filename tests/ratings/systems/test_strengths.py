import numpy as np
import pytest

from ratings.systems import History, RatedSide
from tests.ratings.systems.helpers import WITH_EVERY_OPTION, random_games


@pytest.fixture(params=WITH_EVERY_OPTION, ids=lambda system: system.key)
def strengths(request):
    system, games = request.param, random_games(seed=2, count=25)
    state = system.newcomers(16)
    system.rate(state, History.of(games))
    return system.strengths(state, [RatedSide([player]) for player in range(6)], games[-1].time)


def test_pairwise_tables_hold_every_pairs_chances(strengths):
    win, draw = strengths.pairwise()
    assert win + draw + win.T == pytest.approx(np.ones((6, 6)))
    assert strengths.chances(4, 1) == (win[4, 1], draw[4, 1], win[1, 4])


def test_drawn_skills_average_out_to_the_plain_chances(strengths):
    generator = np.random.default_rng(0)
    drawn = [strengths.drawn(generator).chances().expected_score for _ in range(1500)]
    assert np.mean(drawn) == pytest.approx(strengths.chances().expected_score, abs=0.02)


def test_first_places_agree_with_sampling(strengths):
    deviation = np.sqrt(strengths.variance + strengths.noise)
    performances = np.random.default_rng(0).normal(strengths.mean, deviation, (100_000, 6))
    sampled = np.bincount(performances.argmax(axis=1), minlength=6) / 100_000
    assert strengths.first_places() == pytest.approx(sampled, abs=0.005)


def test_many_qualities_at_once_equal_each_alone(strengths):
    tables = [[0, 1, 2], [5, 3, 1]]
    assert strengths.qualities(tables) == pytest.approx(
        [strengths.only(t).quality() for t in tables]
    )
