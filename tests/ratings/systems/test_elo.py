import pytest

from ratings.systems import Elo, Game, History, RatedSide, Start
from tests.ratings.systems.helpers import beats, finish, rated, scored


def starts(*ratings):
    return [Start(elo=rating) for rating in ratings]


def test_a_gap_of_400_means_odds_of_ten_to_one():
    elo = Elo()
    strengths = elo.strengths(elo.start(starts(1500, 1900)), [RatedSide([0]), RatedSide([1])], 0)
    assert strengths.chances().expected_score == pytest.approx(0.090909, abs=1e-6)


def test_a_favourite_gains_little():
    ratings = rated(Elo(k=30), [beats(0, 1)], starts(1600, 1400)).rating
    assert ratings == pytest.approx([1607.2075922005613, 1392.7924077994387], abs=1e-11)


def test_a_run_of_upsets_then_a_win_and_a_draw():
    judit, angelica, michael, _maria, pedro, eric = range(6)
    field = starts(1900, 1800, 1600, 1300, 1200, 1100)
    games = [beats(eric, judit), beats(eric, angelica), beats(eric, michael)]
    expected = [1810.89, 1712.60, 1522.10, 1300, 1200, 1354.41]
    assert rated(Elo(k=90), games, field).rating == pytest.approx(expected, abs=0.005)
    games.append(beats(judit, pedro))
    ratings = rated(Elo(k=90), games, field).rating
    assert ratings[[judit, pedro]] == pytest.approx([1813.49, 1197.40], abs=0.005)
    games.append(Game([RatedSide([eric], 1), RatedSide([judit], 1)]))
    ratings = rated(Elo(k=90), games, field).rating
    assert ratings[[judit, eric]] == pytest.approx([1774.47, 1393.43], abs=0.005)


def test_a_side_is_its_weighted_mean_and_players_move_by_their_weight():
    game = Game([RatedSide([0, 1], 1, weights=[1, 0.5]), RatedSide([2], 2)])
    assert rated(Elo(), [game], starts(1400, 1700, 1500)).rating == pytest.approx(
        [1416, 1708, 1484]
    )


def test_k_is_shared_among_opponents():
    assert rated(Elo(k=30), [finish(1, 2, 3, 4)]).rating == pytest.approx([1515, 1505, 1495, 1485])


@pytest.mark.parametrize(
    ("options", "game", "gain"),
    [
        ({"newcomer_factor": 2}, beats(0, 1), 32),
        ({"newcomer_factor": 2, "newcomer_matches": 0}, beats(0, 1), 16),
        ({"veteran_factor": 0.5}, beats(0, 1), 16),
        ({"veteran_factor": 0.5, "veteran_matches": 0}, beats(0, 1), 8),
        ({"elite_factor": 0.25}, beats(0, 1), 16),
        ({"elite_factor": 0.25, "elite_rating": 1500}, beats(0, 1), 4),
        ({}, beats(0, 1, importance=3), 48),
        ({}, scored(9, 0), 16),
        ({"margin_weight": 1, "spread": 3}, scored(3, 0), 32),
        ({"margin_weight": 1, "spread": 3}, scored(9, 0), 48),
        ({"margin_weight": 1}, beats(0, 1), 16),
        ({"margin_weight": 1}, Game([RatedSide([0], 1, 0), RatedSide([1], 2, 5)]), 16),
        ({"home_advantage": 400}, beats(0, 1), 16),
        ({"home_advantage": 400}, beats(0, 1, at_home=True), 32 / 11),
    ],
)
def test_options_change_the_gain(options, game, gain):
    assert rated(Elo(**options), [game]).rating == pytest.approx([1500 + gain, 1500 - gain])


def test_a_streak_earns_a_bonus_until_it_is_broken():
    level = Elo(streak_bonus=0.5, divisor=1e6)
    games = [beats(0, 1), beats(0, 1), beats(0, 1), beats(1, 0), beats(0, 1)]
    assert rated(level, games).rating[0] == pytest.approx(1500 + 16 + 24 + 32 - 16 + 16, abs=0.05)


@pytest.mark.parametrize(("day", "rating"), [(90, 1516), (120, 1511), (150, 1506), (900, 1500)])
def test_time_away_wears_a_rating_down_to_the_start_and_never_lifts_one(day, rating):
    elo = Elo(decay=5)
    state = elo.start(starts(1500, 1500, 1800))
    elo.rate(state, History.of([beats(0, 1)]))
    assert elo.shown(elo.aged(state, day).players).rating == pytest.approx([rating, 1484, 1800])
    assert elo.shown(state.players).rating[0] == 1516
