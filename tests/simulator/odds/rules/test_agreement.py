"""The odds against the real rules of the formats, enumerated or sampled."""

import random

import pytest

from simulator.odds.rules.forecast import forecast
from tests.simulator.odds.rules.oracle import (
    SCORELINES,
    chances_in,
    enumerated,
    field_of,
    laid_out,
    pairs_of_chances,
    partly_played,
    played_out,
)
from tests.support.odds_agreement import (
    FORMATS,
    GROUPS,
    RUNS,
    assert_agrees_with_sampling,
    assert_close,
)


@pytest.mark.parametrize("size", range(2, 7))
@pytest.mark.parametrize("third_place", [False, True])
def test_single_elimination_equals_enumeration(size, third_place):
    field = field_of(size, doubt=0.3)
    facts = laid_out(field, ("single_elimination", {"third_place": third_place}))
    odds = forecast(facts, field)
    assert odds.method == "exact"
    for ours, theirs in pairs_of_chances(odds, chances_in(enumerated(facts, field), odds.goals)):
        assert ours == pytest.approx(theirs, abs=1e-6)


def test_single_elimination_stays_exact_through_forfeits_and_departures():
    rng = random.Random(1)
    for _ in range(150):
        field = field_of(rng.randint(2, 7))
        facts = laid_out(field, ("single_elimination", {"third_place": rng.random() < 0.5}))
        facts = partly_played(facts, field, rng, rng.randint(1, 5), mishaps=0.4)
        odds = forecast(facts, field)
        found = chances_in(enumerated(facts, field), odds.goals)
        for ours, theirs in pairs_of_chances(odds, found):
            assert ours == pytest.approx(theirs, abs=1e-6)


def test_exact_series_with_replayed_draws_agree_with_sampling():
    field = field_of(6, draws=0.25)
    facts = laid_out(field, *FORMATS["single elimination"])
    odds = forecast(facts, field)
    assert_close(odds, chances_in(played_out(facts, field, 2000), odds.goals), 2000)


@pytest.mark.parametrize("size", range(2, 7))
@pytest.mark.parametrize("second_final", [False, True])
def test_double_elimination_agrees_with_enumeration(size, second_final):
    field = field_of(size)
    facts = laid_out(field, ("double_elimination", {"second_final": second_final}))
    odds = forecast(facts, field, runs=RUNS)
    assert_close(odds, chances_in(enumerated(facts, field), odds.goals), RUNS)


@pytest.mark.parametrize("size", range(2, 7))
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_agrees_with_playing_it_out(name, size):
    field = field_of(size, doubt=0.5, draws=0.2, normal=size % 2 == 1, scorelines=SCORELINES)
    assert_agrees_with_sampling(laid_out(field, *FORMATS[name]), field)


def test_groups_into_a_playoff_agree_with_playing_them_out():
    field = field_of(6, draws=0.2, scorelines=SCORELINES)
    assert_agrees_with_sampling(laid_out(field, GROUPS, "double_elimination"), field)


def test_dutch_swiss_agrees_with_playing_it_out():
    field = field_of(6, draws=0.2)
    assert_agrees_with_sampling(laid_out(field, ("dutch", {"rounds": 3})), field, runs=150)


@pytest.mark.parametrize("name", FORMATS)
def test_results_forfeits_and_departures_count_as_they_are(name):
    rng = random.Random(name)
    for _ in range(4):
        field = field_of(rng.randint(4, 6), draws=0.2, scorelines=SCORELINES)
        facts = partly_played(laid_out(field, *FORMATS[name]), field, rng, 4, mishaps=0.4)
        assert_agrees_with_sampling(facts, field, runs=100)
