"""What holds for every system, with its defaults and with every option on."""

import numpy as np
import pytest

from ratings.systems import SYSTEMS, Game, History, RatedSide, RatingState, Start, explain
from ratings.systems.state import MATCHES
from tests.ratings.systems.helpers import WITH_EVERY_OPTION, beats, finish, random_games, rated

PLAYERS = 16
GAMES = random_games(seed=1, count=150, players=PLAYERS)
HISTORY = History.of(GAMES)


@pytest.fixture(
    params=[kind() for kind in SYSTEMS.values()] + WITH_EVERY_OPTION,
    ids=[f"{key}-{kind}" for kind in ("defaults", "options") for key in SYSTEMS],
)
def system(request):
    return request.param


def replayed(system, history=HISTORY):
    state = system.newcomers(PLAYERS)
    return state, system.rate(state, history)


def test_match_by_match_on_just_its_players_equals_one_replay(system):
    live = system.newcomers(PLAYERS)
    for index in range(HISTORY.matches):
        match = HISTORY.between(index, index + 1)
        own = RatingState(live.players[match.player], live.shared)
        system.rate(own, match._replace(player=np.arange(len(match.player))))
        live.players[match.player] = own.players
    state, _ = replayed(system)
    assert np.array_equal(live.players, state.players)
    assert np.array_equal(live.shared, state.shared)


def test_the_order_of_typing_changes_nothing(system):
    def retyped(game):
        sides = [s._replace(players=s.players[::-1], weights=s.weights[::-1]) for s in game.sides]
        fixed = int(game.at_home)
        return game._replace(sides=sides[:fixed] + sides[fixed:][::-1])

    state, _ = replayed(system, History.of(map(retyped, GAMES)))
    assert np.array_equal(state.players, replayed(system)[0].players)


def test_the_trace_joins_up(system):
    state, trace = replayed(system)
    for player in range(PLAYERS):
        own = HISTORY.player == player
        assert np.array_equal(trace.after[own, MATCHES], np.cumsum(HISTORY.weight[own] > 0))
        assert np.array_equal(trace.after[own][-1], state.players[player])


def test_chances_beforehand_are_the_forecasts_of_the_replay(system):
    forecasts = system.forecasts(HISTORY, replayed(system)[1])
    state = system.newcomers(PLAYERS)
    for game, forecast in zip(GAMES, forecasts, strict=True):
        chances = system.strengths(state, game.sides, game.time, at_home=game.at_home).chances()
        assert sum(chances) == pytest.approx(1)
        assert min(chances) >= 0
        assert list(forecast) == list(chances[:2]) or (
            len(game.sides) > 2 and np.isnan(forecast[0])
        )
        system.rate(state, History.of([game]))


def test_reasons_add_up_to_the_real_change(system):
    _, trace = replayed(system)
    after = system.shown(trace.after).rating
    bounds = HISTORY.first_participant[HISTORY.first_side]
    for index in range(0, HISTORY.matches, 5):
        own = slice(bounds[index], bounds[index + 1])
        match = HISTORY.between(index, index + 1)
        before = replayed(system, HISTORY.between(0, index))[0].players[match.player]
        explanations = explain(system, match, before, trace.shared[index])
        assert [each.after for each in explanations] == list(after[own])
        totals = [sum(reason.change for reason in each.reasons) for each in explanations]
        assert totals == pytest.approx(after[own] - system.shown(before).rating, abs=1e-7)


def test_a_player_of_weight_0_neither_moves_nor_matters(system):
    state, _ = replayed(system)
    without = state.copy()
    benched = Game([RatedSide([0, 2], 1, weights=[1, 0]), RatedSide([1], 2)], time=30_000)
    system.rate(state, History.of([benched]))
    system.rate(without, History.of([beats(0, 1, time=30_000)]))
    assert np.array_equal(state.players, without.players)


def test_a_free_for_all_of_200_is_rated_in_order_of_place(system):
    shown = rated(system, [finish(*range(1, 201))])
    assert np.isfinite(shown).all()
    assert np.all(np.diff(shown.mean) < 0)
    assert np.all(np.diff(shown.rating) < 0)


@pytest.mark.parametrize("gap", [1e2, 1e3, 1e6])
@pytest.mark.parametrize("places", [(1, 2), (2, 1), (1, 1), (1, 2, 3), (3, 2, 1), (1, 1, 1)])
def test_wild_mismatches_stay_finite(system, gap, places):
    starts = [Start(elo=-gap, mu=-gap), Start(elo=gap, mu=gap, sigma=0.001), Start()]
    assert np.isfinite(rated(system, [finish(*places)] * 3, starts)).all()


@pytest.mark.parametrize("kind", SYSTEMS.values())
def test_any_parameters_within_bounds_stay_finite(kind):
    generator = np.random.default_rng(0)
    for _ in range(200):
        values = {p.name: generator.choice([p.low, p.default, p.high]) for p in kind.parameters()}
        if values.get("draw_probability") == 0:
            values["draw_probability"] = 1e-12
        system = kind(**values)
        state, trace = replayed(system)
        assert np.isfinite(system.shown(trace.after)).all(), system
        assert np.isfinite(state.shared).all(), system
        assert np.isfinite(system.forecasts(HISTORY, trace)[HISTORY.side_counts == 2]).all(), system


def test_a_season_keeps_softens_or_resets(system):
    starts = [Start()] * PLAYERS
    state, _ = replayed(system)
    old, fresh = system.shown(state.players), system.shown(system.start(starts).players)
    kept, half, reset = (system.softened(state, starts, keep).players for keep in (1, 0.5, 0))
    assert np.array_equal(kept, state.players)
    assert np.array_equal(reset, system.start(starts).players)
    assert system.shown(half).mean == pytest.approx((old.mean + fresh.mean) / 2)
    assert system.shown(half).deviation ** 2 == pytest.approx(
        (old.deviation**2 + fresh.deviation**2) / 2
    )


def test_nobody_and_nothing_can_be_rated(system):
    state, nothing = system.newcomers(0), History.of([])
    assert len(system.forecasts(nothing, system.rate(state, nothing))) == 0
    assert len(system.shown(system.aged(state, 5).players).rating) == 0


def test_a_player_outside_the_state_is_an_error_and_not_a_crash(system):
    with pytest.raises(IndexError):
        system.rate(system.newcomers(1), History.of([beats(0, 1)]))
