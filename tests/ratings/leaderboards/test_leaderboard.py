"""The leaderboard: as a page, a download, a command and an API route."""

import csv
import json

import pytest
from django.core.cache import cache
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.services.leagues import add_discipline, update_league
from leagues.services.players import update_player
from ratings.seasons.services.seasons import start_season
from ratings.settings.services import configure
from ratings.systems import SYSTEMS
from tests.ratings.helpers import day, player, table, words


@pytest.fixture
def regulars(discipline, play):
    """Ana and Ben are ranked, Cy is provisional, and Old and Olga have long been away."""
    configure(discipline, {"least_matches": 2})
    for sides, number in [(("Old", "Olga"), 1), (("Old", "Olga"), 2), (("Ana", "Ben"), 200)]:
        play(*sides, played_at=day(number))
    play("Ana", "Ben", played_at=day(210))
    play("Cy", "Ben", played_at=day(211))


def test_an_empty_league_says_what_to_do(signed_in, scorer):
    assert "Type two names and say who won" in words(signed_in(scorer).get("/l/club/"))


def test_everyone_is_ranked_while_nobody_qualifies_and_equals_share_a_rank(client, play):
    play("Ana", "Ben")
    play("Cy", "Di")
    assert [rank for rank, _, _ in table(client.get("/l/club/"))] == [1, 1, 3, 3]


def test_provisional_inactive_and_retired_players_are_listed_apart(regulars, client):
    update_player(player("Olga"), None, name="Olga", is_retired=True)
    lines = client.get("/l/club/").context["lines"]
    assert [(each.player.name, each.standing.rank, each.standing.status) for each in lines] == [
        ("Ana", 1, "ranked"),
        ("Ben", 2, "ranked"),
        ("Old", None, "inactive"),
        ("Cy", None, "provisional"),
        ("Olga", None, "retired"),
    ]


def test_a_line_has_form_and_the_latest_weeks_movement(regulars, client):
    page = client.get("/l/club/")
    movement = {each.player.name: each.movement for each in page.context["lines"]}
    assert movement["Ana"] == pytest.approx(14.53, abs=0.01)
    assert movement["Old"] is None
    assert 'aria-label="Form: loss, loss, loss"' in page.text


def test_a_search_keeps_the_rank(regulars, client):
    assert table(client.get("/l/club/?q=BEN")) == [(2, "Ben", 1455)]


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_earlier_day_shows_what_was_shown_then(discipline, client, play, system):
    configure(discipline, {"least_matches": 2, "ranking": system})
    shown = {}
    for number, sides in [(1, "AB"), (2, "AC"), (3, "CB"), (200, "DA"), (201, "DAE"), (300, "BE")]:
        if number == 200:
            start_season(discipline, name="Summer", starts_at=day(150), keep=0.5)
            shown["2024-06-01"] = table(client.get("/l/club/"))
        play(*sides, played_at=day(number))
        shown[day(number).date()] = table(client.get("/l/club/"))
    assert {date: table(client.get(f"/l/club/?as_of={date}")) for date in shown} == shown


def test_a_day_ends_at_the_leagues_own_midnight(league, client, play):
    update_league(league, None, time_zone="Pacific/Auckland")
    play("Ana", "Ben", played_at=day(1))
    assert "Nobody had played yet" in words(client.get("/l/club/?as_of=2024-01-01"))
    assert len(table(client.get("/l/club/?as_of=2024-01-02"))) == 2


@pytest.mark.parametrize(
    "query",
    ["as_of=soon", "as_of=0001-01-01", "as_of=9999-12-31", "system=%00", "page=-1", "q=%00"],
)
def test_junk_in_the_address_gives_todays_ranking(client, play, query):
    play("Ana", "Ben")
    assert table(client.get(f"/l/club/?{query}")) == [(1, "Ana", 1516), (2, "Ben", 1484)]


def test_each_discipline_has_its_own_ratings(league, client, play):
    play("Ana", "Ben")
    play("Ben", "Ana", discipline=add_discipline(league, "Darts"))
    assert table(client.get("/l/club/"))[0] == (1, "Ana", 1516)
    assert table(client.get("/l/club/?discipline=darts"))[0] == (1, "Ben", 1516)


def test_the_download_is_the_page_with_no_name_as_a_formula(client, play):
    play("=SUM(A1)", "Ben")
    sent = b"".join(client.get("/l/club/leaderboard.csv").streaming_content).decode("utf-8-sig")
    rows = [(row["name"], float(row["rating"])) for row in csv.DictReader(sent.splitlines())]
    assert rows == [("'=SUM(A1)", 1516), ("Ben", 1484)]


def test_the_command_and_the_api_give_the_same_items(regulars, command, api):
    printed = json.loads(command("leaderboard", "club", "--system", "trueskill", "--json"))
    assert [item["name"] for item in printed] == ["Ana", "Ben"]
    assert api()("GET", "/leagues/club/leaderboard?system=trueskill").json()["items"] == printed
    page = api()("GET", "/leagues/club/leaderboard?all=true&limit=1&offset=2").json()
    assert (page["count"], page["items"][0]["name"], page["items"][0]["rank"]) == (5, "Cy", 3)
    assert command("leaderboard", "club").splitlines()[1].split() == ["1", "Ana", "1531", "2"]


def test_an_unknown_system_or_league_is_refused(league, command, api):
    answer = api()("GET", "/leagues/club/leaderboard?system=dice")
    assert answer.status_code in (400, 422)
    assert "elo, trueskill, glicko2, margin" in answer.text
    with pytest.raises(CommandError, match="nowhere"):
        command("leaderboard", "nowhere")


def test_queries_do_not_grow_with_the_league(discipline, signed_in, organiser, play):
    season = start_season(discipline, name="Spring", starts_at=day(0))
    play("Ana", "Ben")
    play("Ana", "Cy")
    match, client = play("Ben", "Ana"), signed_in(organiser)
    pages = [
        *(f"/l/club/{page}" for page in ["", "?as_of=2999-01-01", "head-to-head/?a=Ana&b=Ben"]),
        *(each.get_absolute_url() for each in (player("Ana"), match, season)),
    ]

    def queries(page):
        client.get(page)  # The first page after a change draws the curves.
        cache.clear()
        with CaptureQueriesContext(connection) as captured:
            assert client.get(page).status_code == 200
        return len(captured)

    few = {page: queries(page) for page in pages}
    for number in range(12):
        play(f"Guest {number}", "Ana")
        play("Ana", "Ben")
    assert {page: queries(page) for page in pages} == few


def test_while_most_are_provisional_everyone_is_ranked_together(client, play):
    for sides in ["Ana Ben", "Ana Ben", "Cy Ben", "Ben Cy", "Ben Di"]:
        play(*sides.split())
    assert table(client.get("/l/club/"))[0][:2] == (1, "Ana")
    assert "Not ranked" not in client.get("/l/club/").text
    for _ in range(3):
        play("Ana", "Ben")
    assert [name for rank, name, _ in table(client.get("/l/club/")) if rank] == ["Ana", "Ben"]


def test_a_league_opens_where_its_matches_are(client, league, play):
    add_discipline(league, "Chess")
    play("Ana", "Ben", discipline=add_discipline(league, "Darts"))
    for page in ("", "matches/", "embed/", "leaderboard.csv"):
        assert b"Ana" in client.get(f"/l/club/{page}").getvalue()
    assert not table(client.get("/l/club/?discipline=main"))
