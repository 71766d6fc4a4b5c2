from collections import Counter
from random import Random

import pytest

from tests.tournaments.formats.driver import Event, at_random
from tournaments.formats.slots import Bracket


def test_top_seeds_of_seventeen_meet_only_in_the_final():
    event = Event(17, "single_elimination").finish()
    assert [slot.title for slot, p in event.played() if set(p.sides) == {1, 2}] == ["Final"]
    assert len(event.played()) == 16


def test_byes_go_to_the_best_seeds():
    assert Event(5, "single_elimination").ready == [(4, 5), (2, 3)]


def test_third_place_can_be_played_before_the_final():
    event = Event(8, "single_elimination", third_place=True)
    for pair in [(1, 8), (4, 5), (2, 7), (3, 6), (1, 4), (2, 3), (3, 4)]:
        event.beat(*pair)
    assert event.ready == [(1, 2)]
    event.beat(1, 2)
    assert [row.place for row in event.state.places] == [1, 2, 3, 4, 5, 5, 5, 5]


def test_tournament_ends_when_neither_finalist_appears():
    event = Event(4, "single_elimination")
    event.beat(1, 4)
    event.beat(2, 3)
    event.enter((1, 2), outcome="double_forfeit")
    assert event.state.finished
    assert event.places == {1: 1, 2: 1, 3: 3, 4: 3}


def test_double_forfeit_gives_the_next_opponent_a_bye():
    event = Event(4, "single_elimination")
    event.enter((1, 4), outcome="double_forfeit")
    event.beat(3, 2)
    assert event.places == {3: 1, 1: 2, 2: 2, 4: 2}


def test_loser_in_a_field_of_three_moves_to_the_losers_final_unprompted():
    event = Event(3, "double_elimination")
    event.beat(2, 3)
    waiting_in = [slot.title for slot, p in event.state.current.fixtures if 3 in p.sides]
    assert waiting_in[-1] == "Losers' final"


@pytest.mark.parametrize(
    ("second_final", "final", "finished"),
    [(True, (2, 1), False), (True, (1, 2), True), (False, (2, 1), True)],
)
def test_second_final_is_played_only_when_the_unbeaten_finalist_loses(
    second_final, final, finished
):
    event = Event(4, "double_elimination", second_final=second_final)
    for pair in [(1, 4), (2, 3), (1, 2), (3, 4), (2, 3), final]:
        event.beat(*pair)
    assert event.state.finished == finished
    if finished:
        assert list(event.places) == [*final, 3, 4]
    else:
        assert event.ready == [(1, 2)]


@pytest.mark.parametrize(("field", "first_rematch"), [(8, 3), (16, 4), (32, 5), (64, 6)])
def test_drop_downs_put_off_rematches(field, first_rematch):
    rng = Random(field)
    for _ in range(20):
        met = set()
        for slot, p in Event(field, "double_elimination").finish(at_random(rng)).played():
            if slot.bracket is Bracket.LOSERS and slot.round < first_rematch:
                assert frozenset(p.sides) not in met
            met.add(frozenset(p.sides))


@pytest.mark.parametrize("field", range(2, 41))
def test_everyone_but_the_champion_loses_twice(field):
    event = Event(field, "double_elimination").finish(at_random(Random(field)))
    losses = Counter(p.card.finishers[1] for _, p in event.played())
    champion, *others = event.places
    assert losses[champion] < 2
    assert [losses[entrant] for entrant in others] == [2] * (field - 1)


def test_places_in_double_elimination_follow_the_losers_bracket():
    places = Event(8, "double_elimination").finish().places
    assert sorted(places.items()) == list(enumerate([1, 2, 3, 4, 5, 5, 7, 7], start=1))


def test_later_withdrawal_keeps_the_walkover_from_an_earlier_one():
    event = Event(8, "single_elimination")
    event.leave(1)
    event.beat(4, 5)
    event.beat(8, 4)
    event.leave(8)
    assert [p.card.winner for _, p in event.played()] == [8, 4, 8]


def test_disqualified_champion_comes_last():
    event = Event(4, "single_elimination").finish()
    event.leave(1, disqualified=True)
    assert event.places == {2: 1, 3: 2, 4: 2, 1: 4}
