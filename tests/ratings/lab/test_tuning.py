import math

import numpy as np
import pytest

from ratings.lab.rules.scoring import Duels, score
from ratings.lab.rules.timeline import SeasonStart, Timeline
from ratings.lab.rules.tuning import tune
from ratings.systems import SYSTEMS, Elo, History, Margin, Start, TrueSkill
from tests.ratings.systems.helpers import beats, finish, league_of_known_skill


def later_loss(system, timeline, start):
    duels = Duels.of(timeline.history, start)
    return score(duels, timeline.forecast(system, duels)).log_loss


@pytest.mark.parametrize("kind", SYSTEMS.values())
@pytest.mark.parametrize("sides", [2, 4])
def test_tuning_improves_forecasts_of_unseen_matches(kind, sides):
    timeline = league_of_known_skill(3, 1500, sides=sides, home=1)
    tuned = tune(kind(), timeline.between(0, 1000))
    assert later_loss(tuned, timeline, 1000) < later_loss(kind(), timeline, 1000)


@pytest.mark.parametrize("kind", SYSTEMS.values())
def test_a_tuned_system_forecasts_as_many_draws_as_there_were(kind):
    timeline = league_of_known_skill(4, 1500)
    duels = Duels.of(timeline.history)
    _, draw = timeline.replay(tune(kind(), timeline))[1].between(duels.first, duels.second)
    assert draw.mean() == pytest.approx((duels.result == 0.5).mean(), abs=0.015)


def test_matters_of_taste_and_scale_are_left_alone():
    timeline = league_of_known_skill(5, 300, home=1)
    usual = tune(Elo(streak_bonus=0.1), timeline)
    halved = tune(Elo(streak_bonus=0.1, initial=750, divisor=200), timeline)
    assert (halved.streak_bonus, halved.initial, halved.divisor) == (0.1, 750, 200)
    assert halved.k == pytest.approx(usual.k / 2, rel=0.01)


def test_the_answer_does_not_depend_on_an_earlier_tuning():
    timeline = league_of_known_skill(6, 300)
    assert tune(tune(Margin(), timeline), timeline.between(0, 200)) == tune(
        Margin(), timeline.between(0, 200)
    )


def test_a_league_without_draws_can_still_record_one():
    timeline = Timeline(History.of([beats(0, 1), beats(1, 0)] * 20), [Start()] * 2)
    assert 0 < tune(TrueSkill(), timeline).draw_probability < 0.01
    assert tune(TrueSkill(draw_probability=0), timeline).draw_probability == 0


@pytest.mark.parametrize("kind", SYSTEMS.values())
@pytest.mark.parametrize("matches", [0, 1, 3])
def test_a_few_matches_leave_the_searched_parameters_near_their_defaults(kind, matches):
    tuned = tune(kind(), league_of_known_skill(7, matches)).values()
    for each in kind.parameters():
        if each.search and each.search.low > 0:
            assert each.default / 2 < tuned[each.name] < each.default * 2


def test_a_fresh_season_is_forecast_from_nothing():
    games = [beats(0, 1, time=day) for day in range(4)]
    timeline = Timeline(History.of(games), [Start()] * 2, [SeasonStart(time=2, keep=0)])
    expected = timeline.forecast(Elo(), Duels.of(timeline.history))
    assert list(expected[:2]) == list(expected[2:])


@pytest.mark.parametrize("kind", SYSTEMS.values())
def test_large_fields_with_retirements_are_forecast_better_than_by_a_coin(kind):
    generator, races = np.random.default_rng(8), []
    for week in range(600):
        pace = generator.normal(np.linspace(0, 5, 24)) + 10 * (generator.random(24) < 0.2)
        races.append(finish(*(1 + pace.argsort().argsort()), time=14 * week))
    timeline = Timeline(History.of(races), [Start()] * 24)
    assert later_loss(kind(), timeline, 400) < math.log(2)


def test_retirements_that_share_last_place_do_not_make_tuning_harm_trueskill():
    generator, races = np.random.default_rng(9), []
    for week in range(90):
        pace = generator.normal(np.linspace(0, 3, 16))
        pace[generator.random(16) < 0.4] = np.inf
        races.append(finish(*(1 + np.searchsorted(np.sort(pace), pace)), time=7 * week))
    timeline = Timeline(History.of(races), [Start()] * 16)
    tuned = tune(TrueSkill(), timeline.between(0, 60))
    assert tuned.draw_probability < 0.06
    assert later_loss(tuned, timeline, 60) < later_loss(TrueSkill(), timeline, 60)
