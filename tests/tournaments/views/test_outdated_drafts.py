"""A Swiss draft, after something that it was paired from has changed."""

import pytest

from tournaments.formats.registry import parse_format
from tournaments.services.organising import update_tournament
from tournaments.services.rounds import swap_in_draft

OUTDATED = "This draft is out of date."


def test_a_corrected_winner_puts_the_draft_out_of_date_until_it_is_paired_again(draft, swiss):
    before = swiss.pairs("draft")
    assert OUTDATED not in draft.text
    swiss.beat("Dee", "Ana")
    assert "out of date" in draft.open(swiss.tournament).text
    assert OUTDATED in draft.open("pairing", swiss.tournament).text
    assert not draft.marked("why", "span")
    assert OUTDATED not in draft.press("Pair again").text
    assert swiss.pairs("draft") != before


def test_an_outdated_draft_is_published_only_when_asked_twice_and_drops_its_reasons(draft, swiss):
    swiss.beat("Dee", "Ana")
    assert OUTDATED in draft.press("Publish the round").text
    assert not swiss.ready
    draft.confirm()
    reasons = {swiss.fixture(*pair).reason for pair in swiss.ready}
    assert reasons == {"Paired before a result or a setting was changed."}


def test_a_new_score_leaves_the_draft_current_and_new_points_do_not(draft, swiss):
    swiss.enter("Ana", "Dee", scores=[5, 1])
    assert OUTDATED not in draft.open("pairing", swiss.tournament).text
    stage = parse_format("swiss", {"rounds": 3, "scoring": "football"})
    update_tournament(swiss.tournament, stages=[stage])
    assert OUTDATED in draft.open("pairing", swiss.tournament).text


def test_a_round_taken_back_after_a_correction_is_out_of_date(draft, swiss):
    draft.press("Publish the round")
    swiss.beat("Dee", "Ana")
    draft.open("pairing", swiss.tournament).press("Take back the latest round")
    assert OUTDATED in draft.text


def test_a_draft_that_someone_else_has_changed_is_not_published_unseen(draft, swiss):
    swap_in_draft(swiss.tournament, 1, 6)
    assert draft.press("Publish the round").status == 409
    assert not swiss.ready


@pytest.mark.parametrize("button", ["Pair again", "Discard"])
def test_boards_set_by_hand_are_not_lost_to_one_tap(draft, swiss, button):
    draft.press("Swap the two ticked", ticked=[1, 6])
    by_hand = swiss.pairs("draft")
    draft.press(button)
    assert swiss.pairs("draft") == by_hand
    draft.confirm()
    assert swiss.pairs("draft") != by_hand
