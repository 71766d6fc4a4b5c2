"""Who takes the seat of someone who leaves knock-out heats."""

import random
from dataclasses import replace

import pytest

from tests.simulator.odds.rules.oracle import field_of, laid_out
from tests.support.odds_agreement import assert_agrees_with_sampling
from tournaments.formats.changes import departure_of
from tournaments.formats.registry import parse_format
from tournaments.formats.result_cards import Entry, score
from tournaments.formats.state import derive
from tournaments.services.fixtures import clear_result
from tournaments.services.organising import update_tournament
from tournaments.services.withdrawals import reinstate, withdraw


@pytest.fixture
def heats(cup):
    """The heats finish Ana, Dee, Eli, Hal and Ben, Cy, Fay, Gus."""
    cup = cup(8, "heats")
    cup.play_ready()
    return cup


def finalists(cup):
    [final] = cup.ready
    return set(final)


def test_those_who_leave_are_passed_over_for_the_next_in_their_heat(heats):
    withdraw(heats.entrant("Ana"), disqualify=True)
    withdraw(heats.entrant("Cy"))
    assert finalists(heats) == {"Eli", "Dee", "Ben", "Fay"}
    heats.finish().check()
    assert [heats.places[name] for name in ("Ben", "Cy", "Ana")] == [1, 5, 8]


def test_a_seat_stays_empty_when_nobody_is_left_and_is_given_back_on_reinstating(heats):
    for name in ("Eli", "Ana", "Hal"):
        withdraw(heats.entrant(name))
    assert finalists(heats) == {"Dee", "Ben", "Cy"}
    reinstate(heats.entrant("Ana"))
    assert finalists(heats) == {"Ana", "Dee", "Ben", "Cy"}


def test_one_who_left_before_the_result_was_entered_is_passed_over(cup):
    cup = cup(8, "heats")
    withdraw(cup.entrant("Ana"), disqualify=True)
    cup.play_ready()
    assert finalists(cup) == {"Eli", "Dee", "Ben", "Cy"}
    cup.check()


def test_a_final_that_was_raced_keeps_its_racers(heats):
    withdraw(heats.finish().entrant("Ana"), disqualify=True)
    assert (heats.places["Ben"], heats.places["Ana"], heats.ready) == (1, 8, [])


def test_one_who_left_under_the_older_rule_keeps_their_seat(heats):
    heats.tournament.entrants.filter(number=1).update(
        status="withdrawn", left_order=1, left_stage=1
    )
    assert "Ana" in finalists(heats)
    heats.finish().check()


def test_a_qualifier_for_heats_that_have_not_begun_is_passed_over(planned):
    cup = planned(6, "heats")
    stages = [parse_format("heats", {"rounds": 1, "heat_size": 6, "advance": 3})]
    update_tournament(cup.tournament, stages=[*stages, parse_format("heats")])
    cup.start().play_ready()
    withdraw(cup.entrant("Ana"))
    assert finalists(cup) == {"Ben", "Cy", "Dee"}


@pytest.mark.parametrize("seed", range(3))
def test_leaving_never_undoes_a_heat_nor_keeps_a_seat_in_a_later_one(cup, seed):
    rng, cup = random.Random(seed), cup(14, "heats")
    while cup.ready:
        racers = list(rng.choice(cup.ready))
        cup.beat(*rng.sample(racers, len(racers)))
        if rng.random() < 0.2:
            clear_result(cup.fixture(*racers), confirmed=True)
        leaver = rng.choice([entrant for entrant in cup.loaded.field if not entrant.departure])
        withdraw(leaver, disqualify=rng.random() < 0.5)
        later = cup.tournament.fixtures.filter(round__gt=1, state__in=["ready", "waiting"])
        assert not any(leaver.number in fixture.sides for fixture in later)
        cup.check()
    assert all(cup.places.values())


def test_the_odds_follow_who_was_passed_over():
    field = field_of(8)
    facts = laid_out(field, ("heats", {}))
    for slot in facts.stages[0].slots[:2]:
        sides = derive(facts).stages[0].progress[slot.number].entrants
        facts.stages[0].cards[slot.number] = score(slot, sides, Entry(places=sides))
    facts = replace(facts, departures={11: departure_of(derive(facts), 11)})
    assert 15 in derive(facts).stages[0].progress[3].sides
    assert_agrees_with_sampling(facts, field, runs=100)
