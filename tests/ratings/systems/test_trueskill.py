import numpy as np
import pytest
import trueskill as peer

from core.errors import Refusal
from ratings.systems import Game, History, RatedSide, Start, TrueSkill
from tests.ratings.systems.helpers import beats, finish, rated

SYSTEM = TrueSkill()
ONE_BEATS_TWO = Game([RatedSide([0], 1), RatedSide([1, 2], 2)])
PARTIAL_PLAY = Game([RatedSide([0, 1], 1, weights=[1, 0.5]), RatedSide([2, 3], 2)])


@pytest.mark.parametrize(
    ("game", "quality"),
    [
        (beats(0, 1), 0.4472),
        (ONE_BEATS_TWO, 0.1347),
        (PARTIAL_PLAY, 0.3390),
        (finish(1, 2, 3, 4), 0.0894),
    ],
)
def test_quality_among_newcomers(game, quality):
    strengths = SYSTEM.strengths(SYSTEM.newcomers(4), game.sides, 0)
    assert strengths.quality() == pytest.approx(quality, abs=5e-5)


@pytest.mark.parametrize(
    ("games", "mu", "sigma"),
    [
        ([beats(0, 1)] * 10, [34.602, 15.398], [4.947] * 2),
        ([finish(1, 1)], [25, 25], [6.458] * 2),
        ([ONE_BEATS_TWO], [33.731, 16.269, 16.269], [7.317] * 3),
        ([PARTIAL_PLAY], [30.675, 27.837, 19.325, 19.325], [7.495, 8.132, 7.495, 7.495]),
        ([finish(1, 2, 3, 4)], [33.207, 27.401, 22.599, 16.793], [6.348, 5.787, 5.787, 6.348]),
    ],
)
def test_known_results_among_newcomers(games, mu, sigma):
    shown = rated(SYSTEM, games)
    assert shown.mean == pytest.approx(mu, abs=5e-4)
    assert shown.deviation == pytest.approx(sigma, abs=5e-4)
    assert shown.rating == pytest.approx(shown.mean - 3 * shown.deviation)


def test_a_huge_upset_does_not_overflow():
    shown = rated(SYSTEM, [beats(0, 1)], [Start(), Start(mu=1000)])
    assert shown.mean == pytest.approx([415.375, 609.625], abs=5e-4)
    assert shown.deviation == pytest.approx([6.456] * 2, abs=5e-4)


def test_tied_newcomers_get_equal_ratings():
    shown = rated(SYSTEM, [finish(1, 2, 2)])
    assert shown.mean[1] == shown.mean[2] == pytest.approx(22.445, abs=0.005)
    assert shown.deviation[1] == shown.deviation[2]


@pytest.mark.parametrize("game", [finish(1, 1), finish(2, 1, 2)])
def test_a_draw_is_refused_where_draws_are_ruled_out(game):
    with pytest.raises(Refusal, match=r"trueskill\.draw_probability"):
        rated(TrueSkill(draw_probability=0), [game])


def test_wins_are_rated_where_draws_are_ruled_out():
    shown = rated(TrueSkill(draw_probability=0), [beats(0, 1), finish(1, 2, 3)])
    assert shown.mean[0] > shown.mean[1] > shown.mean[2]


@pytest.mark.parametrize("seed", range(150))
def test_agrees_with_the_trueskill_package(seed):
    generator = np.random.default_rng(seed)
    beta, tau, draws = generator.uniform([2, 0, 0.02], [8, 1, 0.6]).tolist()
    system = TrueSkill(beta=beta, tau=tau, draw_probability=draws)
    oracle = peer.TrueSkill(beta=beta, tau=tau, draw_probability=draws)
    starts, sides = [], []
    for size in generator.integers(1, 4, generator.integers(2, 7)):
        players = range(len(starts), len(starts) + size)
        starts += [Start(None, *generator.uniform([18, 1], [32, 8]).tolist()) for _ in players]
        weights = generator.choice([1, 1, 0.75, 0.5], size).tolist()
        sides.append(RatedSide(players, generator.integers(1, 6), weights=weights))
    # The package chains tied sides as they were typed, and we chain them by strength.
    sides.sort(key=lambda side: -np.dot([starts[p].mu for p in side.players], side.weights))
    teams = [[peer.Rating(starts[p].mu, starts[p].sigma) for p in side.players] for side in sides]
    weights = [side.weights for side in sides]

    answer = oracle.rate(teams, [side.place for side in sides], weights, min_delta=1e-8)
    shown = rated(system, [Game(sides)], starts)
    order = [player for side in sides for player in side.players]
    assert shown.mean[order] == pytest.approx([r.mu for team in answer for r in team], abs=1e-4)
    assert shown.deviation[order] == pytest.approx(
        [r.sigma for team in answer for r in team], abs=1e-4
    )
    quality = system.strengths(system.start(starts), sides, 0).quality()
    assert quality == pytest.approx(oracle.quality(teams, weights), rel=1e-9)


def test_home_advantage_acts_as_extra_skill_for_one_match():
    at_home = rated(TrueSkill(home_advantage=3), [beats(0, 1, at_home=True)])
    stronger = rated(SYSTEM, [beats(0, 1)], [Start(mu=28), Start()])
    assert at_home.mean == pytest.approx(stronger.mean - [3, 0])


def test_uncertainty_grows_with_time_away_up_to_a_newcomers():
    system = TrueSkill(drift=2)
    state = system.newcomers(2)
    system.rate(state, History.of([beats(0, 1)] * 10))
    now, in_a_year, in_an_age = (
        system.shown(system.aged(state, day).players).deviation[0] for day in (0, 365.25, 1e5)
    )
    assert in_a_year**2 == pytest.approx(now**2 + 4)
    assert in_an_age == pytest.approx(25 / 3)


def test_strong_sides_can_be_made_to_draw_more():
    def draw_chance(system, mu):
        state = system.start([Start(mu=mu, sigma=0.01)] * 2)
        return system.strengths(state, beats(0, 1).sides, 0).chances().draw

    sloped = TrueSkill(draw_slope=0.5)
    assert draw_chance(SYSTEM, 35) == pytest.approx(0.1, abs=1e-4) == draw_chance(sloped, 25)
    assert draw_chance(sloped, 15) < 0.06 < 0.17 < draw_chance(sloped, 35)


def test_sides_that_hardly_played_hardly_move():
    game = Game([RatedSide([0], 1, weights=[1e-300]), RatedSide([1], 2, weights=[1e-300])])
    assert rated(SYSTEM, [game]).mean == pytest.approx([25, 25], abs=8)
