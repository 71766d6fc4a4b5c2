import pytest


def test_a_draft_gives_its_reasons_and_is_hidden_until_published(draft, swiss, stranger):
    fixtures = swiss.tournament.fixtures.filter(round=2)
    assert draft.marked("why", "span") == [f.reason for f in fixtures.order_by("number")]
    for page in ("tournament", "hall_screen"):
        assert "Round 2" not in stranger().open(page, swiss.tournament, round=2).text
    assert stranger().open(fixtures[0]).status == 404
    draft.press("Publish the round")
    assert "Round 2 of 3" in stranger().open(swiss.tournament).text


def test_two_change_places(draft, swiss):
    (one, two), (three, four), _ = swiss.pairs("draft")
    draft.press("Swap the two ticked", ticked=[swiss.entrant(n).number for n in (two, three)])
    assert {frozenset(pair) for pair in swiss.pairs("draft")} >= {
        frozenset((one, three)),
        frozenset((two, four)),
    }


def test_byes_that_were_asked_for_survive_pairing_again(draft, swiss):
    draft.press("Give to those ticked", ticked=[1, 2], bye="half_bye").press("Pair again")
    assert {("Ana",), ("Ben",)} < set(swiss.pairs("draft"))
    draft.press("Give to those ticked", ticked=[1, 2], bye="")
    assert [len(pair) for pair in swiss.pairs("draft")] == [2, 2, 2]


@pytest.mark.parametrize("ticked", [[], [1], [1, 99], [1, "x"]])
def test_a_swap_takes_two_of_the_field(draft, swiss, ticked):
    before = swiss.pairs("draft")
    assert draft.press("Swap the two ticked", ticked=ticked).status == 422
    assert swiss.pairs("draft") == before


def test_a_published_round_can_be_taken_back(director, swiss):
    director.open("pairing", swiss.tournament).press("Take back the latest round").confirm()
    assert "Draft of round 1" in director.text


def test_a_chess_round_is_paired_by_a_job(director, cup, run_jobs):
    cup = cup(6, "dutch", rounds=3)
    cup.play_ready()
    assert "is being paired" in director.open(cup.tournament).press("Pair round 2").text
    run_jobs()
    director.open("pairing", cup.tournament).press("Publish the round")
    assert len(cup.ready) == 3


def test_one_point_is_not_read_out_as_points(draft):
    assert set(draft.marked("badge", "span")) >= {"1 point", "0 points"}
