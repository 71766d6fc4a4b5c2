"""Taking someone off the list of entrants, and bringing them back."""

from playwright.sync_api import expect

from tests.support.cup import names
from tournaments.services.entries import check_in


def test_two_taps_on_one_spot_remove_one_entrant_who_can_be_brought_back(visit, organiser, planned):
    field = ["Ana", "Ben Montgomery-Szczepański", *names(17)[2:]]
    cup = planned(field, settings={"needs_check_in": True})
    page = visit(f"{cup.tournament.get_absolute_url()}entrants/", organiser)
    cross = page.get_by_role("button", name="Remove Ben")
    cross.scroll_into_view_if_needed()
    box = cross.bounding_box()
    below = page.get_by_role("button", name="Remove Cy").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    expect(page.get_by_role("heading", name="16 entered")).to_be_visible()
    assert page.get_by_role("button", name="Remove Cy").bounding_box() == below
    page.mouse.click(*spot)
    page.get_by_role("button", name="Bring back Ben").click()
    expect(page.get_by_role("heading", name="17 entered")).to_be_visible()
    assert cup.field == field


def test_an_entry_comes_back_whole_and_its_place_is_taken_back_from_the_waiting_list(
    director, planned
):
    teams = ["Ana + Ben", "Rockets: Dee + Cy", "Eli + Fay", "Gus + Hal"]
    cup = planned(teams, settings={"team_size": 2, "cap": 3})
    rockets, field = cup.entrant("Rockets"), cup.field
    check_in(rockets)
    director.open("entrants", cup.tournament).press("Remove Rockets")
    assert cup.field == ["Ana + Ben", "Eli + Fay", "Gus + Hal"]
    director.press("Bring back Rockets")
    back = cup.entrant("Rockets")
    assert (cup.field, cup.entrant("Gus + Hal").status) == (field, "waiting")
    assert (back.pk, back.players, back.is_checked_in) == (rockets.pk, rockets.players, True)


def test_several_removals_leave_every_row_in_place_and_come_back_in_any_order(director, planned):
    cup = planned(5)
    director.open("entrants", cup.tournament)
    for name in ("Dee", "Ana", "Cy"):
        director.press(f"Remove {name}")
        assert [row.split()[0].rstrip(",") for row in director.marked("who", "span")] == names(5)
    for name in ("Ana", "Dee", "Cy"):
        director.press(f"Bring back {name}")
    assert cup.field == names(5)


def test_an_old_page_removes_nobody_else(director, signed_in, organiser, planned):
    cup = planned(3)
    address = f"{cup.tournament.get_absolute_url()}entrants/arrange/"
    director.open("entrants", cup.tournament).press("Remove Cy").press("Add them", entrants="Zed")
    assert signed_in(organiser).post(address, {"remove": 3}).status_code == 302
    assert cup.field == ["Ana", "Ben", "Zed"]


def test_someone_entered_again_by_name_is_no_longer_listed_as_removed(director, planned):
    director.open("entrants", planned(3).tournament).press("Remove Cy")
    assert "Bring back Cy" not in director.press("Add them", entrants="cy").buttons
