"""Two players and the desk, each with their own idea of one result."""

import pytest

from tests.support.cup import Cup

REPORT = "Send the report"
GAMES = {"game0_0": 11, "game0_1": 4, "game1_0": 11, "game1_1": 6}
TWO_NIL = {"score0": 2, "score1": 0}


@pytest.fixture
def semi(cup):
    return cup(4, best_of=3, settings={"players_report": True}).fixture("Ana", "Dee")


@pytest.fixture
def ana(semi, playing_as):
    return playing_as("Ana").open(semi)


@pytest.fixture
def dee(semi, playing_as):
    return playing_as("Dee").open(semi)


def card_of(semi):
    return Cup(semi.tournament).fixture("Ana", "Dee").card


@pytest.mark.parametrize(
    ("first", "second"), [(GAMES, TWO_NIL), (TWO_NIL, GAMES), (GAMES, {"winner": 0})]
)
def test_reports_that_differ_only_in_detail_agree(semi, ana, dee, first, second):
    ana.press(REPORT, **first)
    assert "it stands: Ana beat Dee 2–0 (11–4, 11–6)." in dee.press(REPORT, **second).text
    assert card_of(semi).games == ((11, 4), (11, 6))


def test_whoever_confirms_sees_the_games(semi, ana, dee):
    ana.press(REPORT, **GAMES)
    assert dee.open(semi).marked("reported", "strong") == ["Ana beat Dee 2–0 (11–4, 11–6)."]


def test_a_dispute_shows_what_differs_and_the_desk_can_accept_either(semi, ana, dee, clerk):
    ana.press(REPORT, **GAMES)
    dee.press(REPORT, **GAMES | {"game1_1": 9})
    clerk.open("desk", semi.tournament)
    assert "(11–4, 11–6)" in clerk.text
    assert "(11–4, 11–9)" in clerk.text
    clerk.press("Accept Dee ’s report")
    assert card_of(semi).games == ((11, 4), (11, 9))


def test_confirming_after_the_desk_entered_another_result_says_so(semi, ana, dee, clerk, director):
    ana.press(REPORT, score0=1, score1=2)
    dee.open(semi)
    director.open("desk", semi.tournament)
    clerk.open(semi).press("Save the result", **TWO_NIL)
    for late in (dee.press("Confirm the result"), director.press("Accept Ana ’s report")):
        assert late.status == 409
        assert "The desk has entered a different result. It is: Ana beat Dee 2–0." in late.text


def test_confirming_after_the_desk_entered_the_same_result_is_no_conflict(semi, ana, dee, clerk):
    ana.press(REPORT, **GAMES)
    dee.open(semi)
    clerk.open(semi).press("Save the result", **TWO_NIL)
    assert "The result is confirmed: Ana beat Dee 2–0." in dee.press("Confirm the result").text


def test_a_report_that_has_changed_is_not_disputed_unseen(semi, ana, dee):
    ana.press(REPORT, **TWO_NIL)
    dee.open(semi)
    ana.press(REPORT, score0=0, score1=2)
    assert dee.press("Dispute").status == 409


def test_a_third_racer_cannot_overrule_a_dispute(cup, playing_as):
    heat = cup(3, "heats", settings={"players_report": True}).fixture("Ana", "Ben", "Cy")
    ana, ben, cy = (playing_as(name).open(heat) for name in ("Ana", "Ben", "Cy"))
    ana.press(REPORT, score0=9, score1=5, score2=1)
    ben.press(REPORT, score0=9, score1=8, score2=1)
    assert "1. Ana (9), 2. Ben (8), 3. Cy (1)" in ben.text
    cy.press(REPORT, score0=9, score1=5, score2=1)
    assert cy.errors == ["Ben disputes this result, so the desk decides."]
