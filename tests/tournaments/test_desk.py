from datetime import timedelta

import pytest
from django.utils import timezone

from core.errors import Conflict
from tournaments.services.desk import call, desk_of, fill_courts, next_fixture, recall, schedule

COURTS = {"courts": ["North", "South", "East"]}


def test_the_desk_offers_no_player_twice(cup):
    desk = desk_of(cup(4, "round_robin").loaded)
    assert sorted(side for fixture in desk.playable for side in fixture.sides) == [1, 2, 3, 4]
    assert len(desk.held) == 4


def test_a_player_on_court_is_not_called_again_even_by_another_tournament(cup):
    singles, other = cup(2), cup(["Ana", "Zed"])
    call(singles.fixture("Ana", "Ben"), "North")
    assert [player.name for _, player in desk_of(other.loaded).held] == ["Ana"]
    with pytest.raises(Conflict, match=r"Ana is in .*North"):
        call(other.fixture("Ana", "Zed"), "South")
    recall(singles.fixture("Ana", "Ben"))
    call(other.fixture("Ana", "Zed"), "North")


def test_a_court_holds_one_match_until_its_result_is_in(cup):
    event = cup(4, settings=COURTS)
    call(event.fixture("Ana", "Dee"), "North")
    with pytest.raises(Conflict, match="North is taken"):
        call(event.fixture("Ben", "Cy"), "north")
    event.beat("Ana", "Dee")
    assert desk_of(event.loaded).free_courts == COURTS["courts"]


def test_free_courts_are_filled_but_a_match_set_for_later_waits(cup):
    event = cup(8, settings=COURTS)
    schedule(event.fixture("Ana", "Hal"), timezone.now() + timedelta(hours=1))
    called = fill_courts(event.tournament)
    assert [fixture.court for fixture in called] == COURTS["courts"]
    assert event.fixture("Ana", "Hal") not in called
    assert fill_courts(event.tournament) == []


def test_a_player_is_not_due_in_two_places_at_one_time(cup):
    event, noon = cup(3, "round_robin"), timezone.now() + timedelta(days=1)
    schedule(event.fixture("Ana", "Ben"), noon)
    with pytest.raises(Conflict, match="Ana is due"):
        schedule(event.fixture("Ana", "Cy"), noon)


def test_a_players_next_match_is_the_one_they_are_called_to(cup):
    event = cup(4, "round_robin")
    assert next_fixture(event.loaded, event.entrant("Ana")).round == 1
    last = event.tournament.fixtures.filter(round=3).first()
    call(last)
    assert next_fixture(event.loaded, last.load_entrants()[0]) == last


def test_a_correction_takes_back_a_call_whose_sides_change(cup):
    event = cup(4)
    event.play_ready()
    call(event.fixture("Ana", "Ben"), "North")
    event.beat("Dee", "Ana")
    assert desk_of(event.loaded).playing == []


def test_many_courts_are_filled_in_a_few_queries(cup, django_assert_max_num_queries):
    event = cup(32, settings={"courts": [f"Table {number}" for number in range(16)]})
    with django_assert_max_num_queries(15):
        fill_courts(event.tournament)
    assert len({fixture.court for fixture in desk_of(event.loaded).playing}) == 16
