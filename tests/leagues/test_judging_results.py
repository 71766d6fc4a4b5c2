"""The pages, the admin site and the API record and correct a result by the same rules."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from leagues.models import Match
from leagues.rules.results import Result, Side
from leagues.services.leagues import add_discipline, update_league
from leagues.services.matches import correct_match, record_match, void_match
from leagues.services.players import players_named
from tests.support.cup import Cup
from tests.support.tabs import Tab

RECORD = "/l/club/record/"
ADMIN = "/admin/leagues/match/"
ANA_AND_BEN = {"name_0_0": "Ana", "name_1_0": "Ben"}
SERIES = [[11, 7], [9, 11], [11, 5]]
DISAGREE = "The scores say otherwise"


@pytest.fixture
def client(signed_in, owner, league):
    return signed_in(owner)


class Editor:
    """The one match's form, on its page or in the admin site."""

    def __init__(self, client, in_admin):
        pk, self.in_admin = Match.objects.get().pk, in_admin
        self.tab = Tab(client, f"{ADMIN}{pk}/change/" if in_admin else f"/matches/{pk}/edit/")

    def save(self, scores=(), **typed):
        name = "participations-{}-score" if self.in_admin else "score_{}"
        typed |= {name.format(side): score for side, score in enumerate(scores)}
        return self.tab.press("_save" if self.in_admin else "Save", typed).text


@pytest.fixture(params=["page", "admin"])
def edit(request, client):
    return lambda: Editor(client, request.param == "admin")


def stored():
    return [(side.place, side.score) for side in Match.objects.get().sides]


def details():
    return Match.objects.values_list("games", "outcome", "round").get()


def scored(*scores):
    names = ["Ana", "Ben", "Cy"]
    return Result(tuple(Side.of(n, score=s) for n, s in zip(names, scores, strict=False)))


@pytest.fixture
def series(discipline):
    return record_match(discipline, Result(scored(2, 1).sides, games=SERIES, round="Final"))


def test_a_form_opened_before_a_correction_does_not_undo_it(edit, play):
    match = play("Ana", "Ben", scores=[11, 7])
    editor = edit()
    correct_match(match, scored(3, 11))
    answer = editor.save(event="Cup")
    assert stored() == [(2, 3), (1, 11)]
    assert "core is now: 3" in answer
    assert Match.objects.get().event == ""
    editor.save()
    assert (stored(), Match.objects.get().event) == ([(2, 3), (1, 11)], "Cup")


def test_a_form_opened_before_a_match_was_voided_says_so(edit, play):
    match = play("Ana", "Ben", scores=[11, 7])
    editor = edit()
    void_match(match)
    assert "Void is now: yes" in editor.save(event="Cup")
    editor.save()
    assert Match.objects.values_list("is_void", "event").get() == (True, "Cup")


def test_a_form_opened_before_a_side_was_added_does_not_drop_it(edit, play):
    match = play("Ana", "Ben", scores=[11, 7])
    editor = edit()
    correct_match(match, scored(11, 7, 9))
    assert "Nothing was saved" in editor.save(event="Cup")
    editor.save()
    assert (stored(), Match.objects.get().event) == ([(1, 11), (3, 7), (2, 9)], "Cup")


def test_scores_typed_against_the_winner_are_asked_about_once(edit, play):
    play("Ana", "Ben")
    editor = edit()
    assert DISAGREE in editor.save([7, 11])
    assert stored() == [(1, None), (2, None)]
    editor.save(keep_places="on")
    assert stored() == [(1, 7), (2, 11)]
    edit().save(event="Cup")
    assert (stored(), Match.objects.get().event) == ([(1, 7), (2, 11)], "Cup")


@pytest.mark.parametrize("scores", [(10, 50, 90), (10, 50, ""), (90, 90, 91)])
def test_places_recorded_against_the_scores_are_asked_about(client, scores):
    tab = Tab(client, f"{RECORD}?a=Ana&b=Ben&c=Cy")
    typed = {f"place_{side}": side + 1 for side in range(3)}
    typed |= {f"score_{side}": score for side, score in enumerate(scores)}
    assert DISAGREE in tab.press("Save", typed).text
    assert not Match.objects.exists()
    tab.press("Save", {"keep_places": "on"})
    assert [place for place, _ in stored()] == [1, 2, 3]


def test_a_club_nights_table_asks_about_places_against_the_scores(client, league):
    night, players = "/l/club/play/night/", players_named(league, ["Ana", "Ben", "Cy"])
    ticked = [player.pk for player in players.values()]
    client.post(night, {"after": 0, "players": ticked, "shape": "Tables of 3", "courts": 1})
    typed = {"place0": 1, "place1": 2, "place2": 3, "score0": 10, "score1": 50, "score2": 90}
    assert DISAGREE in Tab(client, night).press("Save result", typed).text
    assert not Match.objects.exists()


def test_a_move_to_a_discipline_where_the_lowest_wins_is_asked_about(client, play, league):
    golf = add_discipline(league, "Golf", lowest_wins=True)
    play("Ana", "Ben", scores=[90, 70])
    assert DISAGREE in Editor(client, False).save(discipline=golf.pk)


def test_the_apis_explicit_places_stand(api, scorer):
    sides = [{"players": [n], "place": p, "score": 10 * p} for p, n in enumerate("AB", start=1)]
    api(scorer)("POST", "/leagues/club/matches", {"sides": sides})
    assert stored() == [(1, 10), (2, 20)]


def test_the_match_page_shows_games_outcome_and_round(client):
    typed = {"games": "3–6, 1:2", "outcome": "retired", "winner": "second", "round": "4"}
    text = Tab(client, RECORD).press("Save", ANA_AND_BEN | typed).text
    assert details() == ([[3, 6], [1, 2]], "retired", "4")
    assert all(words in text for words in ("Round 4", "Retired", "When play stopped", "6–3 2–1"))


def test_a_form_does_not_guess_who_retired(client):
    typed = ANA_AND_BEN | {"games": "6-3 2-1", "outcome": "retired"}
    assert "Say who won" in Tab(client, RECORD).press("Save", typed).text


def test_a_correction_of_something_else_keeps_the_details(edit, series):
    edit().save(event="Cup")
    assert (details(), Match.objects.get().event) == ((SERIES, "played", "Final"), "Cup")


def test_a_new_score_must_fit_the_games_or_replace_them(edit, series):
    editor = edit()
    assert "These games make the score 2–1" in editor.save([2, 0])
    editor.save(games="")
    assert (stored(), details()[0]) == ([(1, 2), (2, 0)], [])


def test_corrected_games_move_the_score_and_the_winner(edit, series):
    edit().save(games="11-7 9-11 5-11")
    assert stored() == [(2, 1), (1, 2)]


def test_a_walkover_is_unrated_until_it_is_corrected_to_a_played_match(edit, play):
    play("Ana", "Ben")
    edit().save(outcome="walkover")
    assert not Match.objects.get().is_rated
    edit().save([11, 7], outcome="played")
    assert Match.objects.get().is_rated


def test_the_api_takes_and_gives_the_details(api, scorer):
    call, sides = api(scorer), [{"players": ["Ana"]}, {"players": ["Ben"]}]
    body = {"sides": sides, "games": SERIES, "round": "Final"}
    read = call("POST", "/leagues/club/matches", body).json()
    assert [side["score"] for side in read["sides"]] == [2, 1]
    assert (read["games"], read["outcome"], read["round"]) == (SERIES, "played", "Final")
    assert call("PUT", f"/matches/{read['id']}", read).json() == read
    read["sides"][1]["score"] = 0
    refused = call("PUT", f"/matches/{read['id']}", read)
    assert (refused.status_code, refused.json()["field"]) == (422, "games")


@pytest.mark.parametrize(
    ("scores", "games"),
    [
        ({"Ana": 2, "Ben": 1}, SERIES),
        ({"Ben": 1, "Ana": 2}, [game[::-1] for game in SERIES]),
        ({"Ana": 0, "Ben": 2}, []),
    ],
)
def test_games_left_out_of_an_api_correction_stay_while_they_fit(
    api, scorer, series, scores, games
):
    sides = [{"players": [name], "score": score} for name, score in scores.items()]
    assert api(scorer)("PUT", f"/matches/{series.pk}", {"sides": sides}).status_code == 200
    assert details() == (games, "played", "Final")


@pytest.mark.parametrize(("key", "after"), [("place", "walkover"), ("score", "played")])
def test_an_outcome_left_out_of_an_api_correction_stays_until_there_is_a_score(
    api, scorer, play, key, after
):
    match = play("Ana", "Ben", outcome="walkover")
    sides = [{"players": ["Ana"], key: 2}, {"players": ["Ben"], key: 1}]
    answer = api(scorer)("PUT", f"/matches/{match.pk}", {"sides": sides}).json()
    assert (answer["outcome"], answer["rated"]) == (after, after == "played")


def test_a_side_is_removed_and_the_rest_keep_what_was_typed(client, play):
    play("Ana", "Ben", "Cy", "Dee")
    tab = Tab(client, RECORD)
    names = {f"name_{side}_0": name for side, name in enumerate(["Ana", "Ben", "Cy", "Dee"])}
    tab.press("drop_side", names | {"place_1": 2, "place_3": 1}, nth=0)
    assert "Who won?" not in tab.text
    assert "Who won?" in tab.press("drop_side", nth=1).text
    tab.press("Save")
    assert [str(side) for side in Match.objects.latest("pk").ranked_sides] == ["Dee", "Ben"]


def test_a_winner_who_was_tapped_wins_a_level_score(visit, scorer):
    page = visit(f"{RECORD}?a=Ana&b=Ben", scorer)
    page.get_by_label("Side 1: score").fill("3")
    page.get_by_label("Side 2: score").fill("1")
    expect(page.get_by_role("radio", name="Ana")).to_be_checked()
    page.get_by_role("radio", name="Ben").check()
    page.get_by_label("Side 1: score").fill("1")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert stored() == [(2, 1), (1, 1)]


def test_on_a_small_phone_names_have_room_and_a_side_is_removed(visit, scorer):
    page = visit(f"{RECORD}?a=Ana&b=Ben&c=Cy", scorer)
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.get_by_label("Side 1, player 1", exact=True).bounding_box()["width"] > 200
    page.get_by_role("button", name="Remove side 2").click()
    expect(page.get_by_role("radio", name="Cy")).to_be_attached()


@pytest.mark.parametrize("address", [ADMIN, "/l/club/matches/"])
def test_two_names_find_the_matches_that_have_both(client, play, address):
    both, others = play("Ana", "Bén"), [play("Ana", "Cy"), play("Ben Lee", "Cy")]
    page = client.get(address, {"q": "Ana Ben"}).text
    links = [
        f"/match/{m.pk}/change" in page or f"/matches/{m.pk}/" in page for m in [both, *others]
    ]
    assert links == [True, False, False]


@pytest.mark.parametrize("in_admin", [False, True])
def test_a_time_that_the_clocks_show_twice_can_be_entered(client, play, league, in_admin):
    def save(day, time):
        typed = {"played_at_0": day, "played_at_1": time, "played_at": f"{day}T{time}"}
        return Editor(client, in_admin).save(**typed)

    update_league(league, None, time_zone="Europe/London")
    second = datetime(2025, 10, 26, 1, 45, tzinfo=UTC)
    play("Ana", "Ben", played_at=second)
    Editor(client, in_admin).save(event="Cup")
    assert Match.objects.values_list("played_at", "event").get() == (second, "Cup")
    save("2025-10-26", "01:30")
    assert Match.objects.get().played_at == datetime(2025, 10, 26, 0, 30, tzinfo=UTC)
    assert "the clocks went forward" in save("2025-03-30", "01:30")


def test_the_tabs_stay_in_the_discipline_that_was_recorded_in(client, play, league):
    play("Ana", "Ben")
    add_discipline(league, "Doubles")
    tab = Tab(client, f"{RECORD}?discipline=doubles")
    tab.press("Save", ANA_AND_BEN | {"winner": "first"})
    links = {a.text(strip=True): a.attributes["href"] for a in tab.tree.css("nav.tabs a")}
    for name in ("Ranking", "Matches", "Play"):
        assert client.get(links[name]).context["discipline"].slug == "doubles"


@pytest.fixture
def round_robin(discipline):
    return Cup.planned(discipline, 4, "round_robin").start()


@pytest.mark.parametrize("names", [("Ana", "Ben"), ("ben", "ana")])
def test_a_result_between_two_who_are_due_to_meet_can_count_in_their_fixture(
    client, round_robin, names
):
    fixture, tab = round_robin.fixture("Ana", "Ben"), Tab(client, RECORD)
    typed = {"name_0_0": names[0], "name_1_0": names[1], "score_0": 11, "score_1": 7}
    assert "Count it in Cup" in tab.press("Save", typed | {"first_side_at_home": "on"}).text
    assert not Match.objects.exists()
    tab.press("Save", {"fixture": fixture.pk})
    fixture.refresh_from_db()
    assert fixture.result_in_words() == f"{names[0].title()} beat {names[1].title()} 11–7"
    assert (stored(), Match.objects.get().first_side_at_home) == ([(1, 11), (2, 7)], True)
    round_robin.check()


def test_two_who_are_due_to_meet_can_also_play_a_separate_match(client, round_robin):
    tab = Tab(client, RECORD).press("Save", ANA_AND_BEN | {"winner": "first"})
    tab.press("Save", {"fixture": "separate"})
    assert not Match.objects.get().fixtures.exists()
    assert round_robin.fixture("Ana", "Ben").state == "ready"


def test_a_fixture_that_was_entered_since_it_was_offered_is_not_rated_twice(client, round_robin):
    fixture = round_robin.fixture("Ana", "Ben")
    tab = Tab(client, RECORD).press("Save", ANA_AND_BEN | {"winner": "first"})
    round_robin.beat("Ana", "Ben")
    assert "has a result by now" in tab.press("Save", {"fixture": fixture.pk}).text
    assert Match.objects.count() == 1


def test_games_corrected_on_a_tournaments_match_reach_its_fixture(edit, discipline):
    cup = Cup.planned(discipline, 2, best_of=3).start()
    cup.enter("Ana", "Ben", games=SERIES)
    edit().save(event="Spring")
    assert cup.fixture("Ana", "Ben").card.games == tuple(map(tuple, SERIES))
    assert "best of 3" in edit().save(games="11-7 11-7 11-7")
    edit().save(games="7-11 9-11")
    assert cup.places == {"Ben": 1, "Ana": 2}
    cup.check()


def test_a_result_for_a_fixture_is_judged_as_at_the_desk(client, discipline):
    cup = Cup.planned(discipline, 2, "round_robin", best_of=3).start()
    fixture = cup.fixture("Ana", "Ben")
    tab = Tab(client, RECORD).press("Save", ANA_AND_BEN | {"games": "11-5 7-11"})
    assert "A best of 3 ends" in tab.press("Save", {"fixture": fixture.pk}).text
    tab.press("Save", {"games": "", "outcome": "walkover", "winner": "second"})
    assert cup.fixture("Ana", "Ben").result_in_words() == "Ben beat Ana by walkover"
    assert not Match.objects.exists()
