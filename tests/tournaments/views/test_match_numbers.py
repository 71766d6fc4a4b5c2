"""Matches are numbered from 1 through every stage, and a bye has no number."""

from tournaments.services.entries import enter
from tournaments.services.rounds import pair_next_round


def numbers(cup):
    fixtures = sorted(cup.loaded.fixtures.items())
    return [fixture.shown_number for _, fixture in fixtures if fixture.state != "bye"]


def test_no_number_is_skipped_and_no_page_names_a_bye(stranger, cup):
    cup = cup(5, "double_elimination")
    assert numbers(cup) == list(range(1, 10))
    visitor = stranger()
    for fixture in cup.tournament.fixtures.exclude(state="bye"):
        assert "bye" not in visitor.open(fixture).text.lower()
    losers = cup.tournament.fixtures.filter(bracket="losers", state="waiting").earliest("number")
    assert "Loser of match 3 Loser of match 1" in visitor.open(losers).text


def test_numbers_run_on_through_the_stages(clerk, cup):
    cup = cup(5, "swiss", "single_elimination", rounds=2, advance=3)
    cup.play_ready()
    pair_next_round(cup.tournament, publish=True)
    cup.play_ready()
    assert numbers(cup) == [1, 2, 3, 4, 5, 6]
    assert len(clerk.open("desk", cup.tournament, q="5").marked("sides", "ol")) == 1


def test_a_late_entry_changes_no_number_that_may_be_on_a_slip(cup):
    cup = cup(6)
    assert numbers(cup) == [1, 2, 3, 4, 5]
    enter(cup.tournament, ["Zed"])
    assert numbers(cup) == [1, 6, 2, 3, 4, 5]


def test_a_tournament_under_way_from_before_keeps_its_numbers(cup):
    cup = cup(6)
    cup.tournament.fixtures.update(match_number=None)
    before = numbers(cup)
    assert numbers(cup.finish()) == before == [2, 4, 5, 6, 7]
