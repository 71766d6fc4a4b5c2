import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from leagues.models import League, Role
from leagues.services.editing import edit_league
from ratings.lab.services import backtests
from ratings.models import Tuning
from ratings.settings.services import configure, offer_trueskill, settings_of
from ratings.snapshots.services.verification import differences
from tests.ratings.lab.conftest import day
from tests.support.random_leagues import archive_of, arrive, document_of
from tests.support.tabs import Tab

LAB = "/l/club/lab/"
EVERYTHING = {
    "tuned": ["elo", "trueskill", "glicko2", "margin"],
    "ranking": "margin",
    "forecasting": "margin",
}


@pytest.fixture
def desk(signed_in, organiser):
    return signed_in(organiser)


@pytest.fixture
def tune(desk, run_jobs):
    def run(**data):
        url = desk.post(LAB, data).url
        run_jobs()
        return url

    return run


@pytest.fixture
def tuning(history, tune):
    history(120)
    return tune()


def test_a_visitor_sees_the_comparison_but_cannot_tune(history, client):
    history(120)
    page = client.get(LAB).text
    for words in ("Coin toss", "0.6931", "Brier score", "Accuracy", "behind", "Calibration plot"):
        assert words in page
    assert "Tune the systems" not in page
    assert client.post(LAB).status_code == 403
    assert not Tuning.objects.exists()


@pytest.mark.parametrize("matches", [0, 1, 29])
def test_with_too_few_matches_the_page_says_so(play, desk, matches):
    for _ in range(matches):
        play("Ana", "Ben")
    assert "Too few matches to tell" in desk.get(LAB).text
    assert "Too few matches to tune on" in desk.post(LAB).text


def test_the_comparison_follows_new_results(history, play, client):
    history(40)
    assert "40 matches" in client.get(LAB).text
    play("P1", "P2", "P3")
    assert "41 matches" in client.get(LAB).text


def test_a_very_long_history_is_compared_only_by_a_job(history, desk, tune, monkeypatch):
    monkeypatch.setattr(backtests, "MOST_COMPARED_AT_ONCE", 50)
    history(40)
    assert "too long to compare while you wait" in desk.get(LAB).text
    assert "Coin toss" in desk.get(tune()).text


def test_queries_do_not_grow_with_the_league(tuning, desk, tune, play):
    def queries():
        url = tune()
        with CaptureQueriesContext(connection) as seen:
            desk.get(LAB)
            desk.get(url)
        return len(seen)

    before = queries()
    for number in range(10):
        play(f"New {number}", "P1")
    assert queries() == before


@pytest.mark.parametrize("given", [day(0), day(40), "0001-01-01", "9999-12-31", "soon", "\0"])
def test_a_day_that_does_not_split_the_history_is_refused_beside_its_field(history, desk, given):
    history(40)
    assert list(desk.post(LAB, {"day": given}).context["form"].errors) == ["day"]


def test_a_chosen_day_splits_the_history(history, desk, tune):
    history(60)
    assert "Fitted to 25 matches, then tested on 35" in desk.get(tune(day=day(25))).text


def test_a_tuning_shows_progress_runs_once_and_can_be_cancelled(history, desk, run_jobs):
    history(40)
    url = desk.post(LAB).url
    assert desk.post(LAB).url == url
    assert "<progress" in desk.get(url).text
    assert desk.post(f"{url}apply/", EVERYTHING).status_code == 422
    assert "Are you sure" in desk.post(f"{url}cancel/").text
    desk.post(f"{url}cancel/", {"confirm": "yes"})
    run_jobs()
    assert "This was cancelled" in desk.get(url).text


@pytest.mark.parametrize(
    "choice",
    [EVERYTHING, EVERYTHING | {"ranking": "elo"}, EVERYTHING | {"tuned": [], "ranking": "glicko2"}],
)
def test_the_preview_is_the_leaderboard_that_applying_gives(
    history, league, discipline, desk, tune, command, choice
):
    def leaderboard():
        return json.loads(command("leaderboard", "club", "--json"))

    history(120)
    with edit_league(league) as edit:
        starts_at = discipline.matches.oldest_first()[100].played_at
        discipline.seasons.create(name="Spring", starts_at=starts_at, keep=0.5)
        edit.touch_history(discipline)
    before = {item["id"]: (item["rank"], item["rating"]) for item in leaderboard()}
    url = tune()
    moves = [move for _, move in desk.get(url, choice).context["moves"]]
    assert {move.player_id: (move.old_rank, move.old_rating) for move in moves} == before

    desk.post(f"{url}apply/", choice)
    after = [(item["id"], item["rank"], item["rating"]) for item in leaderboard()]
    assert [(move.player_id, move.new_rank, move.new_rating) for move in moves] == after


def test_tuned_ratings_verify_as_results_arrive_and_can_be_taken_back(
    tuning, desk, discipline, play
):
    original = settings_of(discipline)
    desk.post(f"{tuning}apply/", EVERYTHING)
    tuned = settings_of(discipline)
    assert all(tuned.systems[key] != system for key, system in original.systems.items())
    play("P1", "Newcomer", scores=[40, 3])
    assert differences(discipline) == []
    assert "41 matches" in desk.get(LAB).text  # Not the 80 that it was fitted to.

    desk.post(f"{tuning}back/")
    assert settings_of(discipline) == original
    assert differences(discipline) == []
    assert "121 matches" in desk.get(LAB).text


def test_tunings_are_taken_back_in_reverse_order(tuning, tune, desk, discipline):
    original = settings_of(discipline)
    desk.post(f"{tuning}apply/", EVERYTHING)
    second = tune(day=day(30))
    desk.post(f"{second}apply/", EVERYTHING)
    assert "40 matches" in desk.get(LAB).text  # Those that neither was fitted to.
    statuses = [desk.post(f"{url}back/").status_code for url in (tuning, second, tuning, tuning)]
    assert statuses == [409, 302, 302, 409]
    assert settings_of(discipline) == original


def test_a_tuning_of_other_settings_cannot_be_applied(tuning, desk, discipline):
    configure(discipline, {"elo.divisor": 200})
    assert "cannot be applied" in desk.get(tuning).text
    assert desk.post(f"{tuning}apply/", EVERYTHING).status_code == 409


def test_going_back_asks_before_it_undoes_a_later_change(tuning, desk, discipline):
    desk.post(f"{tuning}apply/", EVERYTHING)
    configure(discipline, {"elo.k": 20, "elo.decay": 5})
    assert "elo.k goes from 20.0 back to 32.0" in desk.post(f"{tuning}back/").text
    desk.post(f"{tuning}back/", {"confirm": "yes"})
    elo = settings_of(discipline).systems["elo"]
    assert (elo.k, elo.decay) == (32, 5)


def test_going_back_works_once_trueskill_is_off(tuning, desk, league, discipline):
    desk.post(f"{tuning}apply/", EVERYTHING)
    offer_trueskill(league, False)
    assert desk.post(f"{tuning}back/").status_code == 302
    assert settings_of(discipline).ranking == "elo"


def test_a_junk_choice_offers_and_changes_nothing(tuning, desk):
    junk = {"ranking": "\0", "tuned": "coin_toss"}
    assert "apply/" not in desk.get(tuning, junk).text
    assert desk.post(f"{tuning}apply/", junk).status_code == 422


def test_tunings_are_for_organisers_and_a_private_lab_is_hidden(tuning, signed_in, scorer, client):
    def statuses(visitor):
        posts = [LAB, *(f"{tuning}{action}/" for action in ("apply", "back", "cancel"))]
        return {visitor.get(tuning).status_code} | {visitor.post(u).status_code for u in posts}

    assert statuses(signed_in(scorer)) == {403}
    League.objects.update(is_public=False)
    assert statuses(client) == {404}
    assert client.get(LAB).status_code == 404


def test_an_organiser_tunes_on_a_worker_applies_and_goes_back(
    start_worker, history, visit, organiser
):
    history(120)
    start_worker("long")
    page = visit(LAB, organiser)
    page.get_by_role("button", name="Tune").click()
    page.get_by_label("Rank by").select_option("margin")
    expect(page.locator("#preview [name=ranking]")).to_have_value("margin")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_role("listitem").filter(has_text="Ranks")).to_contain_text("Margin")
    page.get_by_role("button", name="Go back").click()
    expect(page.get_by_role("listitem").filter(has_text="Ranks")).to_contain_text("Elo")


def test_an_archive_keeps_what_a_tuning_was_fitted_to(league, discipline, tuning, desk, organiser):
    untuned = settings_of(discipline)
    desk.post(f"{tuning}apply/", EVERYTHING)
    arrived = arrive(archive_of(league))
    arrived.memberships.create(user=organiser, role=Role.ORGANISER)
    here, there = (backtests.track_record(each.disciplines.get()) for each in (league, arrived))
    assert (there.since, there.comparison.matches) == (here.since, 40)
    assert document_of(arrived)["tunings"] == document_of(league)["tunings"]

    tab = Tab(desk, Tuning.objects.first().get_absolute_url())
    assert "cannot be applied again" in tab.press("Go back").text
    tab.confirm()
    assert settings_of(arrived.disciplines.get()) == untuned


def test_an_outdated_apply_says_what_has_changed(discipline, tuning, desk):
    tab = Tab(desk, tuning)
    configure(discipline, {"least_matches": 2})
    assert "least_matches has gone from 5 to 2" in tab.press("Apply").text
    assert Tuning.objects.get().applied_at is None
