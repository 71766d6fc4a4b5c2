"""The blend forecasts well with no tuning, whatever shape a league's matches have."""

import numpy as np
import pytest

from ratings.lab.rules.scoring import Duels, score
from ratings.lab.rules.timeline import Timeline
from ratings.systems import SYSTEMS, Blend, Game, History, RatedSide, Start, build_predictors
from tests.ratings.systems.helpers import beats, finish, league_of_known_skill, random_games

BLEND, PLAYERS = Blend(), 16
GAMES = random_games(seed=1, count=150, players=PLAYERS)


def club(seed, spread=0.7, *, sizes=lambda generator: (1, 1), extra=0.0, home=0.0, drawn=0.0):
    """300 results without scores. A side's skill is its players' sum, less their number's part."""
    generator = np.random.default_rng(seed)
    skills, games = generator.normal(0, spread, PLAYERS), []
    for number in range(300):
        (a, b), order = sizes(generator), generator.permutation(PLAYERS).tolist()
        first, second = order[:a], order[a : a + b]
        lead = skills[first].sum() - skills[second].sum() + extra * (a - b) + home
        lead += generator.normal()
        places = 1 + (lead < -drawn), 1 + (lead > drawn)
        sides = list(map(RatedSide, (first, second), places))
        games.append(Game(sides, number // 2, at_home=bool(home)))
    return Timeline(History.of(games), [Start()] * PLAYERS)


def log_loss(predictor, timelines):
    duels = [Duels.of(each.history) for each in timelines]
    pairs = zip(duels, timelines, strict=True)
    return np.mean([score(d, each.forecast(predictor, d)).log_loss for d, each in pairs])


def chances_after(timeline, first, second, **options):
    """The chances between two teams of newcomers, by what a league has taught the blend."""
    state = BLEND.newcomers(first + second)._replace(shared=timeline.replay(BLEND)[0].shared)
    lineups = [RatedSide(range(first)), RatedSide(range(first, first + second))]
    return BLEND.strengths(state, lineups, 0, **options).chances()


def test_it_beats_a_coin_in_a_club_of_near_equals():
    assert log_loss(BLEND, [club(seed, 0.3) for seed in range(20)]) < 0.685


@pytest.mark.parametrize(
    "league",
    [
        club,
        lambda seed: club(seed, sizes=lambda generator: generator.integers(1, 4, 2), extra=0.8),
        lambda seed: club(seed, home=0.5),
        lambda seed: league_of_known_skill(seed, 300),
    ],
    ids=["singles", "uneven sides", "home ground", "scores"],
)
def test_it_beats_every_untuned_system(league):
    leagues = [league(seed) for seed in range(12)]
    assert log_loss(BLEND, leagues) < min(log_loss(kind(), leagues) for kind in SYSTEMS.values())


def test_a_game_without_draws_has_none_in_any_forecast():
    history = club(0).history
    forecasts = BLEND.forecasts(history, BLEND.rate(BLEND.newcomers(PLAYERS), history))
    assert not forecasts[:, 1].any()


def test_it_learns_how_often_the_game_is_drawn():
    history = club(0, drawn=0.4).history
    forecasts = BLEND.forecasts(history, BLEND.rate(BLEND.newcomers(PLAYERS), history))
    drawn = np.mean(history.place[::2] == history.place[1::2])
    assert forecasts[100:, 1].mean() == pytest.approx(drawn, abs=0.04)


def test_a_shared_place_in_a_race_is_no_draw():
    races = Timeline(History.of([finish(1, 2, 3, 3)] * 20), [Start()] * 4)
    assert chances_after(races, 1, 1).draw == 0


@pytest.mark.parametrize(
    ("extra", "low", "high"), [(0, 0.45, 0.55), (1, 0.72, 0.85), (-1, 0.15, 0.28)]
)
def test_it_learns_what_an_extra_player_is_worth(extra, low, high):
    leagues = [
        club(seed, 0.3, sizes=lambda generator: generator.integers(2, 4, 2), extra=extra)
        for seed in range(10)
    ]
    assert low < np.mean([chances_after(league, 3, 2).win for league in leagues]) < high


def test_it_learns_what_home_ground_is_worth():
    assert chances_after(Timeline(History.of([]), []), 1, 1, at_home=True).win == 0.5
    assert 0.62 < chances_after(club(0, home=0.7), 1, 1, at_home=True).win < 0.8


def test_points_tell_apart_two_series_of_the_same_score():
    def after(points):
        series = Game([RatedSide([0], 1, 2, points=22), RatedSide([1], 2, 0, points=points)])
        usual = Game([RatedSide([2], 1, 2, points=22), RatedSide([3], 2, 0, points=12)])
        state = Timeline(History.of([usual, series]), [Start()] * 4).replay(BLEND)[0]
        return BLEND.strengths(state, series.sides, 0).chances().win

    assert after(points=2) > after(points=18) > 0.5


def test_the_unit_of_scores_plays_no_part():
    league = league_of_known_skill(0, 100)
    scaled = league._replace(history=league.history._replace(score=1000 * league.history.score))
    assert log_loss(BLEND, [scaled]) == pytest.approx(log_loss(BLEND, [league]))


@pytest.mark.parametrize("start", [Start(elo=1200), Start(mu=35)])
def test_starting_ratings_are_read_on_the_leagues_own_scales(start):
    blend = build_predictors({"elo": {"initial": 1000}, "trueskill": {"mu": 30}, "blend": {}})
    state = blend["blend"].start([start, Start()])
    assert 0.62 < blend["blend"].strengths(state, beats(0, 1).sides, 0).chances().win < 0.8


def test_chances_beforehand_are_the_forecasts_of_one_replay():
    history, live = History.of(GAMES), BLEND.newcomers(PLAYERS)
    whole = live.copy()
    sides = BLEND.rate(whole, history).sides
    for at, game in enumerate(GAMES):
        before = BLEND.strengths(live, game.sides, game.time, at_home=game.at_home)
        assert np.array_equal(before.table, sides[slice(*history.first_side[at : at + 2])])
        assert min(before.chances()) >= 0
        BLEND.rate(live, History.of([game]))
    assert np.array_equal(live.players, whole.players)
    assert np.array_equal(live.shared, whole.shared)


def test_the_order_of_typing_changes_nothing():
    def retyped(game):
        sides = [s._replace(players=s.players[::-1], weights=s.weights[::-1]) for s in game.sides]
        fixed = int(game.at_home)
        return game._replace(sides=sides[:fixed] + sides[fixed:][::-1])

    one, other = (
        Timeline(History.of(games), [Start()] * PLAYERS).replay(BLEND)[0]
        for games in (GAMES, map(retyped, GAMES))
    )
    np.testing.assert_allclose(one.players, other.players, atol=1e-9)


@pytest.mark.parametrize("gap", [1e3, 1e6])
@pytest.mark.parametrize("places", [(1, 2), (2, 1), (1, 1), (3, 2, 1), tuple(range(1, 201))])
def test_wild_mismatches_leave_it_able_to_forecast(gap, places):
    starts = [Start(elo=-gap), Start(elo=gap), *[Start()] * 200]
    games = [finish(*places)] * 3 + [beats(200, 201)] * 60
    state = Timeline(History.of(games), starts).replay(BLEND)[0]
    assert np.isfinite(state.players).all()
    assert BLEND.strengths(state, games[-1].sides, 0).chances().win > 0.8
