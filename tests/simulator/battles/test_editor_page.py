"""Making, changing, copying and sharing scenarios."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from simulator.battles.rules.builtin import builtin
from simulator.battles.services import scenarios
from simulator.models import SavedScenario
from tests.simulator.battles.scenarios import case
from tests.support.tabs import Tab

KNIGHT = "sides[0].characters[0]"


def fields_of(response):
    form = response.context["form"]
    return {field.name: "" if field.value() is None else field.value() for field in form}


def file_of(document, encoding="utf-8"):
    content = json.dumps(document, ensure_ascii=False).encode(encoding)
    return {"file": SimpleUploadedFile("battle.json", content)}


@pytest.fixture
def edit(browser, skirmish):
    address = f"/battles/{skirmish.key}/edit/"
    return lambda changes: browser.post(address, fields_of(browser.get(address)) | changes)


def test_a_new_scenario_can_be_saved_as_it_comes_and_is_listed(browser):
    browser.post("/battles/new/", fields_of(browser.get("/battles/new/")))
    assert SavedScenario.objects.get().get_absolute_url() in browser.get("/battles/").text


def test_a_copy_has_the_same_sides(browser):
    browser.post("/battles/titan/copy/", fields_of(browser.get("/battles/titan/copy/")))
    copy = SavedScenario.objects.get().scenario
    assert (copy.name, copy.sides) == ("Copy of Battle on Titan", builtin("titan").sides)


@pytest.mark.parametrize("typed", ["1200", " 1,200 ", "1 200"])
def test_a_number_is_read_as_people_type_it(edit, typed):
    edit({f"{KNIGHT}.hp": typed})
    assert SavedScenario.objects.get().scenario.sides[0].characters[0].hp == 1200


@pytest.mark.parametrize(
    ("field", "typed", "words"),
    [
        (f"{KNIGHT}.attack", "-1", "from 0 to 1,000,000"),
        *((f"{KNIGHT}.hp", bad, "whole number") for bad in ["", "1,5", "NaN", "9" * 5000]),
        ("sides[1].characters[1].name", "knight", "already named"),
        ("sides[1].attack_multipliers", "1, x", "whole number"),
        ("sides[1].attack_multipliers", "", "1 to 8"),
        ("max_turns", "1000000000", "from 1 to 1,000"),
        ("name", "a\0b", "Null characters"),
    ],
)
def test_a_mistake_stands_beside_its_field_and_keeps_the_input(edit, field, typed, words):
    response = edit({field: typed})
    form = response.context["form"]
    assert set(form.errors) == {"__all__", field}
    assert words in form.errors[field][0]
    assert words in response.text
    assert str(form[field].value()) == typed
    assert SavedScenario.objects.get().scenario == case("skirmish")


def test_an_empty_side_is_refused(browser):
    fields = fields_of(browser.get("/battles/titan/copy/"))
    emptied = fields_of(browser.post("/battles/new/", fields | {"reshape": "remove 1 0"}))
    assert "List 1 to 16 characters" in browser.post("/battles/new/", emptied).text
    assert not SavedScenario.objects.exists()


def test_a_side_grows_to_sixteen_and_no_further(browser):
    fields = fields_of(browser.get("/battles/new/"))
    for _ in range(15):
        fields = fields_of(browser.post("/battles/new/", fields | {"reshape": "add 0"}))
    browser.post("/battles/new/", fields)
    assert len(SavedScenario.objects.get().scenario.sides[0].characters) == 16


def test_what_is_downloaded_can_be_uploaded(browser):
    downloaded = browser.get("/battles/titan/download/").json()
    browser.post("/battles/upload/", file_of(downloaded))
    assert SavedScenario.objects.get().scenario == builtin("titan")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_an_upload_keeps_its_accents(browser, encoding):
    document = builtin("titan").document() | {"name": "La bataille de Titan, déjà vécue"}
    browser.post("/battles/upload/", file_of(document, encoding))
    assert str(SavedScenario.objects.get()) == "La bataille de Titan, déjà vécue"


def test_a_faulty_upload_names_each_field(browser):
    document = builtin("titan").document()
    document["sides"][0]["characters"][2]["hp"] = -5
    assert "sides[0].characters[2].hp" in browser.post("/battles/upload/", file_of(document)).text
    assert not SavedScenario.objects.exists()


def test_an_account_keeps_only_so_many_scenarios(browser, skirmish, monkeypatch):
    monkeypatch.setattr(scenarios, "MAX_SCENARIOS", 1)
    assert "at most 1" in browser.post("/battles/upload/", file_of(skirmish.document)).text


def test_deleting_asks_first_and_stops_the_runs(browser, skirmish, ask):
    job = ask(skirmish.key, "exact").job
    assert browser.post(f"/battles/{skirmish.key}/delete/").status_code == 409
    browser.post(f"/battles/{skirmish.key}/delete/", {"confirm": "yes"})
    job.refresh_from_db()
    assert (job.state, SavedScenario.objects.count()) == ("cancelled", 0)


def test_others_may_look_but_not_change(skirmish, scorer, signed_in):
    other, address = signed_in(scorer), skirmish.get_absolute_url()
    assert other.get(address).status_code == 200
    assert address not in other.get("/battles/").text
    for page in [f"{address}edit/", f"{address}delete/", "/battles/titan/edit/"]:
        assert other.post(page, {"confirm": "yes"}).status_code == 403


def test_a_private_leagues_scenario_and_runs_do_not_exist_to_outsiders(
    league, scorer, signed_in, skirmish, ask, browser
):
    run = ask(skirmish.key, "exact")
    league.is_public = False
    league.save()
    scenarios.update_scenario(skirmish, skirmish.scenario, league)
    for source in (skirmish, run):
        for page in ("", "copy/", "download/", "replay/", "explore/"):
            assert browser.get(source.get_absolute_url() + page).status_code == 404
            assert signed_in(scorer).get(source.get_absolute_url() + page).status_code == 200
    assert str(skirmish) not in browser.get("/battles/").text


def test_the_admin_site_checks_a_scenario_and_cancels_runs(owner, signed_in, skirmish, ask):
    admin, run = signed_in(owner), ask(skirmish.key, "exact")
    broken = {"owner": owner.pk, "document": json.dumps(skirmish.document | {"max_turns": 0})}
    response = admin.post(f"/admin/simulator/savedscenario/{skirmish.pk}/change/", broken)
    assert "max_turns: Give a whole number" in response.text
    for page in (
        "savedscenario/?q=designer",
        "battlerun/?q=designer",
        f"battlerun/{run.pk}/change/",
    ):
        assert str(skirmish) in admin.get(f"/admin/simulator/{page}").text
    chosen = {"action": "cancel", "_selected_action": run.pk}
    assert "Are you sure" in admin.post("/admin/simulator/battlerun/", chosen).text
    admin.post("/admin/simulator/battlerun/", chosen | {"confirm": "yes"})
    run.job.refresh_from_db()
    assert run.job.state == "cancelled"


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("1,000", (1000,)),
        ("2, 1,000, 3", (2, 1000, 3)),
        ("2,1,000", (2, 1000)),
        ("1 000; 5", (1000, 5)),
        ("1,2,100", (1, 2, 100)),
        ("100, 200 300", (100, 200, 300)),
        ("1,500", None),
    ],
)
def test_a_multiplier_may_have_a_separator_of_thousands(edit, skirmish, typed, saved):
    is_refused = edit({"sides[0].attack_multipliers": typed}).status_code == 200
    stored = SavedScenario.objects.get().scenario.sides[0].attack_multipliers
    assert (None if is_refused else stored) == saved


def test_the_damage_preview_names_each_field_at_fault(browser):
    typed = fields_of(browser.get("/battles/new/"))
    typed |= {f"{KNIGHT}.hp": "0", "sides[1].attack_multipliers": "1, x"}
    page = browser.post(reverse("damage_preview"), typed).text
    assert "First side, Blue 1, HP: Give a whole number" in page
    assert "Second side, Attack multipliers: Give a whole number" in page


@pytest.mark.parametrize("adds_a_character", [False, True])
def test_an_older_editor_does_not_undo_a_newer_edit(browser, skirmish, adds_a_character):
    older, newer = (Tab(browser, f"/battles/{skirmish.key}/edit/") for _ in range(2))
    newer.press("Add a character", nth=1).press("Save the scenario", {f"{KNIGHT}.hp": "77"})
    theirs = SavedScenario.objects.get().scenario
    if adds_a_character:
        older.press("Add a character")
    older.press("Save the scenario", {"name": "Mine"})
    assert SavedScenario.objects.get().scenario == theirs
    assert "HP is now: 77" in older.text
    older.press("Save the scenario")
    both = SavedScenario.objects.get().scenario
    assert (both.name, both.sides[0].characters[0].hp) == ("Mine", 77)
    assert both.sides[1] == theirs.sides[1]
    assert len(both.sides[0].characters) == len(theirs.sides[0].characters) + adds_a_character
