"""Events and timetables through the API."""

import pytest

from events.models import Event
from events.services import planning
from leagues.services.leagues import create_league, update_league
from tests.support.cup import Cup
from tests.support.events import NINE, Meet, at
from tournaments.services import entries

SESSIONS = [{"start": NINE.isoformat(), "end": at(480).isoformat()}]


@pytest.fixture
def call(api, organiser, clock):
    return api(organiser)


def add_event(call, *cups, **changes):
    tournaments = [{"id": cup.tournament.pk, "match_minutes": 25} for cup in cups]
    body = {"name": "Open", "courts": ["A", "B"], "sessions": SESSIONS, "rest_minutes": 5}
    return call("POST", "/leagues/club/events", body | {"tournaments": tournaments} | changes)


def test_an_event_is_planned_and_published_before_its_tournaments_start(call, planned, run_jobs):
    cup = planned(4)
    address = f"/events/{add_event(call, cup).json()['id']}/timetable"
    assert len(call("GET", address).json()["unplaced"]) == 3
    assert [call(method, address).status_code for method in ("POST", "GET")] == [202, 202]
    run_jobs()
    answer = call("GET", address).json()
    assert (answer["unplaced"], answer["error"]) == ([], None)
    *semi_finals, final = answer["bookings"]
    assert sorted(each["players"] for each in semi_finals) == [["Ana", "Dee"], ["Ben", "Cy"]]
    assert {key: final[key] for key in ("tournament", "fixture", "players", "start", "end")} == {
        "tournament": cup.tournament.pk,
        "fixture": None,
        "players": [],
        "start": "2031-05-10T09:30:00Z",
        "end": "2031-05-10T09:55:00Z",
    }
    assert final["expected_start"] == final["start"]

    cup.start()
    final = call("GET", address).json()["bookings"][-1]
    fixture = call("GET", f"/fixtures/{final['fixture']}").json()
    assert (fixture["court"], fixture["starts_at"]) == (final["court"], final["start"])


def test_a_day_that_does_not_fit_lists_what_is_left_and_what_would_help(call, planned, run_jobs):
    short = [{"start": NINE.isoformat(), "end": at(40).isoformat()}]
    address = f"/events/{add_event(call, planned(4), sessions=short).json()['id']}/timetable"
    call("POST", address)
    run_jobs()
    answer = call("GET", address).json()
    assert ([each["round"] for each in answer["unplaced"]], answer["error"]) == (["Final"], None)
    assert answer["advice"][0] == "The rounds of Cup wait for each other, and cannot end in time."


def test_planning_again_takes_no_published_time_away(call, cup, clock, run_jobs):
    address = f"/events/{add_event(call, cup(4)).json()['id']}/timetable"
    call("POST", address)
    run_jobs()
    before = [each["start"] for each in call("GET", address).json()["bookings"]]
    clock(at(450))
    call("POST", address)
    run_jobs()
    answer = call("GET", address).json()
    assert "would lose their published times" in answer["error"]
    assert [each["start"] for each in answer["bookings"]] == before


def test_an_entry_during_the_search_is_planned_too(call, planned, run_jobs, monkeypatch):
    cup = planned(4, "round_robin")
    search = planning._search

    def search_while_someone_enters(*arguments):
        entries.enter(cup.tournament, ["Eli"])
        return search(*arguments)

    monkeypatch.setattr(planning, "_search", search_while_someone_enters)
    event = add_event(call, cup).json()
    call("POST", f"/events/{event['id']}/timetable")
    run_jobs()
    Meet(Event.objects.get()).check()


def test_a_time_without_an_offset_is_by_the_leagues_clocks(call, league):
    update_league(league, None, time_zone="Asia/Tokyo")
    sessions = [{"start": "2031-05-10T09:00", "end": "2031-05-10T17:00"}]
    assert (
        add_event(call, sessions=sessions).json()["sessions"][0]["start"] == "2031-05-10T00:00:00Z"
    )


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"sessions": []}, "sessions"),
        ({"sessions": SESSIONS * 2}, "sessions"),
        ({"sessions": [{"start": at(60).isoformat(), "end": NINE.isoformat()}]}, "sessions"),
        (
            {"sessions": [{"start": "0001-01-01T00:00", "end": "9999-12-31T23:59-12:00"}]},
            "sessions",
        ),
        ({"courts": ["A", "a"]}, "courts"),
        ({"name": " "}, "name"),
    ],
)
def test_a_bad_event_is_refused_by_field_and_leaves_nothing(call, league, changes, field):
    answer = add_event(call, **changes)
    assert (answer.status_code, answer.json()["field"]) == (422, field)
    assert (league.events.count(), league.courts.count()) == (0, 0)


def test_a_tournament_is_in_one_event_of_its_own_league(call, planned):
    foreign = Cup.planned(create_league("other", "Other").disciplines.get(), 2)
    assert add_event(call, foreign).status_code == 422
    own = planned(2)
    assert [add_event(call, own).status_code for _ in range(2)] == [201, 409]
