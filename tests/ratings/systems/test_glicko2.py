import math

import numpy as np
import pytest

from ratings.systems import Glicko2, History, Start
from ratings.systems.glicko2 import PHI_SQUARED, POINTS, SIGMA_SQUARED
from tests.ratings.systems.helpers import beats, finish, rated


def test_the_worked_example_of_glickmans_paper():
    system = Glicko2()
    state = system.start([Start(elo=rating) for rating in (1500, 1400, 1550, 1700)])
    state.players[:, PHI_SQUARED] = (np.array([200, 30, 100, 300]) / POINTS) ** 2
    system.rate(state, History.of([finish(3, 4, 2, 1)]))
    shown = system.shown(state.players)
    # The paper rounds at each step.
    assert shown.rating[0] == pytest.approx(1464.06, abs=0.01)
    assert shown.deviation[0] == pytest.approx(151.52, abs=0.005)
    assert math.sqrt(state.players[0, SIGMA_SQUARED]) == pytest.approx(0.05999, abs=1e-5)


def test_each_period_away_adds_the_volatility_up_to_a_newcomers_deviation():
    system = Glicko2(period=10)
    state = system.newcomers(2)
    system.rate(state, History.of([beats(0, 1)]))
    variance, drift = state.players[0, [PHI_SQUARED, SIGMA_SQUARED]]
    assert system.aged(state, 30).players[0, PHI_SQUARED] == pytest.approx(variance + 3 * drift)
    assert system.shown(system.aged(state, 1e6).players).deviation == pytest.approx([350, 350])


def test_a_win_at_home_earns_less():
    system = Glicko2(home_advantage=100)
    at_home = rated(system, [beats(0, 1, at_home=True)])
    assert 1500 < at_home.rating[0] < rated(system, [beats(0, 1)]).rating[0]


@pytest.mark.parametrize("in_turn", [True, False])
def test_two_even_players_stay_even_however_long_they_play(in_turn):
    count = 260_000
    winners = np.arange(count) % 2 if in_turn else np.random.default_rng(1).integers(0, 2, count)
    history = History.from_arrays(
        time=np.zeros(count),
        at_home=np.zeros(count),
        importance=np.ones(count),
        side_counts=np.full(count, 2),
        place=np.tile([1, 2], count),
        score=np.full(2 * count, np.nan),
        player_counts=np.ones(2 * count),
        player=np.column_stack([winners, 1 - winners]).ravel(),
        weight=np.ones(2 * count),
    )
    system = Glicko2()
    state = system.newcomers(2)
    system.rate(state, history, keep_rows=False)
    shown = system.shown(state.players)
    assert shown.rating == pytest.approx([1500, 1500], abs=50)
    assert shown.deviation.max() < 100
