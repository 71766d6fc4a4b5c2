import math

import numpy as np
import pytest

from ratings.systems import Game, History, Margin, RatedSide, Start
from ratings.systems.margin import FIRST_HOME_VARIANCE, FORM, HOME, LEVEL
from tests.ratings.systems.helpers import beats, league_of_known_skill, rated, scored

SYSTEM = Margin()


def test_a_first_match_is_a_textbook_kalman_update():
    # Two levels, two forms and the home advantage.
    variances = [SYSTEM.level_deviation**2] * 2 + [SYSTEM.form_deviation**2] * 2
    covariance, seen = np.diag([*variances, FIRST_HOME_VARIANCE]), np.array([1, -1, 1, -1, 1])
    gain = covariance @ seen / (seen @ covariance @ seen + 1)
    mean = gain * SYSTEM.scale * math.asinh(5 / SYSTEM.spread)
    covariance -= np.outer(gain, seen @ covariance)

    state = SYSTEM.newcomers(2)
    SYSTEM.rate(state, History.of([scored(7, 2, at_home=True)]))
    assert [*state.players[:, LEVEL], *state.players[:, FORM], state.shared[HOME]] == pytest.approx(
        mean
    )
    deviation = math.sqrt(covariance[::2, ::2][:2, :2].sum())
    assert SYSTEM.shown(state.players).deviation[0] == pytest.approx(SYSTEM.points * deviation)


def test_a_wider_win_earns_more_but_less_than_in_proportion():
    narrow, wide = (rated(SYSTEM, [scored(lead, 0)]).rating[0] - 1500 for lead in (2, 20))
    assert 0 < narrow < wide < 10 * narrow


def test_a_shoot_out_counts_as_a_win_without_scores():
    shoot_out = Game([RatedSide([0], 1, 0), RatedSide([1], 2, 0)])
    assert rated(SYSTEM, [shoot_out]).rating == pytest.approx(rated(SYSTEM, [beats(0, 1)]).rating)


def test_form_fades_and_level_lasts():
    state = SYSTEM.newcomers(2)
    SYSTEM.rate(state, History.of([scored(9, 0)]))
    later = SYSTEM.aged(state, SYSTEM.form_days).players
    assert later[0, FORM] == pytest.approx(state.players[0, FORM] / math.e)
    assert later[0, LEVEL] == state.players[0, LEVEL]


def test_a_newcomer_starts_from_the_first_opponent():
    system = Margin(newcomer_share=0.5, newcomer_offset=0.25)
    state = system.start([Start(), Start(elo=1500 + 2 * system.points)])
    means = system.strengths(state, beats(0, 1).sides, 0).mean
    assert means[0] / means[1] == pytest.approx((0.5 * 2 - 0.25) / 2)


def test_a_lead_of_400_between_known_players_means_odds_of_ten_to_one():
    system = Margin(level_deviation=0.001, form_deviation=0)
    state = system.start([Start(elo=1900), Start(elo=1500)])
    assert system.shown(state.players).rating == pytest.approx([1900, 1500])
    assert system.strengths(state, beats(0, 1).sides, 0).chances().win == pytest.approx(10 / 11)


def test_home_advantage_is_learned():
    fair, biased = (
        league_of_known_skill(1, 600, home=home).replay(SYSTEM)[0].shared[HOME]
        for home in (1e-9, 1)
    )
    assert abs(fair) < 0.1 < 0.35 < biased
