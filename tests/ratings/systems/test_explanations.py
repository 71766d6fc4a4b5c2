import pytest

from ratings.systems import Elo, Game, History, RatedSide, Start, TrueSkill, explain
from tests.ratings.systems.helpers import beats, finish, scored


def explained(system, game, earlier=()):
    state, match = system.newcomers(4), History.of([game])
    system.rate(state, History.of(earlier))
    return explain(system, match, state.players[match.player], state.shared)


def changes(explanation):
    return {reason.label: reason.change for reason in explanation.reasons}


def test_a_plain_result_has_one_reason():
    winner, loser = explained(Elo(), beats(0, 1))
    assert changes(winner) == {"Result": 16}
    assert loser.reasons[0].sentence == "Lost, where the ratings alone expected a score of 50%."


def test_each_option_has_its_own_part():
    elo = Elo(home_advantage=400, margin_weight=1, spread=2, newcomer_factor=2)
    winner, _ = explained(elo, scored(2, 0, at_home=True, importance=3))
    assert list(changes(winner)) == ["Result", "Home advantage", "Margin", "Tournament", "Newcomer"]
    assert changes(winner)["Home advantage"] == pytest.approx(32 / 11 - 16)
    assert changes(winner)["Newcomer"] == pytest.approx(winner.change / 2)


def test_streaks_and_time_away_are_named():
    elo = Elo(streak_bonus=0.5, decay=10)
    winner, _ = explained(elo, beats(0, 1, time=120), earlier=[beats(0, 1)])
    assert list(changes(winner)) == ["Result", "Streak", "Time away"]


def test_trueskill_tells_skill_from_certainty():
    first, _ = explained(TrueSkill(), finish(1, 1))
    assert changes(first) == pytest.approx(
        {"Result": 0, "Certainty": 3 * (25 / 3 - 6.458)}, abs=0.002
    )


def test_places_and_partial_play_are_put_in_words():
    game = Game([RatedSide([0, 1], 1, weights=[0.5, 0]), RatedSide([2], 2), RatedSide([3], 3)])
    half, benched, *_ = (each.reasons[0].sentence for each in explained(Elo(), game))
    assert (
        half == "Took place 1 of 3, where the ratings alone expected 2.0. Played 50% of the match."
    )
    assert benched == "Did not play, so the rating stays."


def test_a_draw_margin_that_depends_on_rating_is_named():
    system, match = TrueSkill(draw_slope=1), History.of([beats(0, 1)])
    winner, _ = explain(system, match, *system.start([Start(mu=35)] * 2))
    assert changes(winner)["Draws by rating"] > 0
