"""A tournament's pages have a version of their own, and share what is the same for everyone."""

import gzip
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from leagues.live import SEEN_HEADER
from leagues.models import League, Player, Role
from leagues.services.editing import edit_league
from leagues.services.players import update_player
from tests.support.cup import Cup, names
from tournaments.presenters import kept_displays
from tournaments.services import desk
from tournaments.services.organising import update_tournament


@pytest.fixture
def cups(discipline):
    return [Cup.planned(discipline, field).start() for field in (names(8)[:4], names(8)[4:])]


def watching(client, path):
    """Open a page, and return a function that says whether its poll would bring a new one."""
    seen = re.search(r'data-live="([^"]+)"', client.get(path).text)[1]
    return lambda: client.get(path, headers={SEEN_HEADER: seen}).status_code == 200


@pytest.mark.parametrize("page", ["", "standings/", "entrants/"])
def test_a_result_redraws_only_its_own_tournament(cups, client, run_jobs, page):
    run_jobs()
    pages = [watching(client, cup.tournament.get_absolute_url() + page) for cup in cups]
    leaderboard = watching(client, "/l/club/")
    desk.call(cups[0].fixture("Ana", "Dee"))
    cups[0].beat("Ana", "Dee")
    run_jobs()
    assert [has_news() for has_news in (*pages, leaderboard)] == [True, False, True]


def test_any_other_change_to_the_league_redraws_them_all(cups, client):
    pages = [watching(client, cup.tournament.get_absolute_url()) for cup in cups]
    update_player(Player.objects.get(name="Eli"), None, name="Elias", is_retired=False)
    cups[0].beat("Ana", "Dee")
    assert [has_news() for has_news in pages] == [True, True]
    assert "Elias" in client.get(cups[1].tournament.get_absolute_url()).text


def test_an_edit_of_one_tournament_inside_anothers_redraws_both(cups, client, league):
    has_news = watching(client, cups[1].tournament.get_absolute_url())
    with edit_league(league, part=cups[0].tournament.part):
        cups[1].beat("Eli", "Hal")
    assert has_news()


def test_a_desk_hears_of_calls_in_other_tournaments(cups, signed_in, scorer):
    court = cups[0].court("Table 1")
    has_news = watching(signed_in(scorer), cups[1].tournament.get_absolute_url() + "desk/")
    desk.call(cups[0].fixture("Ana", "Dee"), court)
    assert has_news()


@pytest.mark.parametrize("seen", ["{pk}.t1.guess", "{pk}..", "9" * 30 + ".t1.x", "٣.t1.x"])
def test_a_made_up_version_tells_nothing_of_a_private_league(cups, client, league, seen):
    League.objects.update(is_public=False)
    headers = {SEEN_HEADER: seen.format(pk=league.pk)}
    assert client.get(cups[0].tournament.get_absolute_url(), headers=headers).status_code == 404


def test_an_accounts_poll_is_compressed_and_loads_no_fixtures_again(cups, signed_in, scorer):
    path = cups[0].tournament.get_absolute_url()
    Client().get(path)
    with CaptureQueriesContext(connection) as queries:
        answer = signed_in(scorer).get(path, headers={SEEN_HEADER: "0", "Accept-Encoding": "gzip"})
    assert b"/desk/" in gzip.decompress(answer.content)
    assert not [each for each in queries if 'FROM "tournaments_fixture"' in each["sql"]]


@pytest.mark.parametrize("hide_odds", [False, True])
@pytest.mark.parametrize(
    "formats", [["double_elimination"], ["swiss"], ["round_robin", "single_elimination"]]
)
def test_a_page_is_the_same_whoever_looked_first(
    discipline, member, organiser, signed_in, run_jobs, formats, hide_odds
):
    cup = Cup.planned(discipline, 6, *formats).start()
    update_tournament(cup.tournament, hide_odds=hide_odds)
    cup.beat(*cup.ready[0])
    Player.objects.filter(name="Cy").update(user=(cy := member("cy", Role.PLAYER)))
    queries = ["", "?follow=2", "?stage=2", "?round=2", "?part=last-8", "standings/"]
    views = [
        (client, cup.tournament.get_absolute_url() + query)
        for client in (signed_in(organiser), signed_in(cy), Client())
        for query in queries
    ]

    def drawn(client, path):
        page = client.get(path, headers={SEEN_HEADER: ""}).text
        return re.sub(r'(name="(csrfmiddlewaretoken|once)" value=)"[^"]*"', "", page)

    for view in views:
        drawn(*view)
        run_jobs()
    shared = [drawn(*view) for view in views]
    for view, page in zip(views, shared, strict=True):
        kept_displays._kept.clear()
        assert drawn(*view) == page


def test_only_so_many_displays_are_kept(cups, client, monkeypatch):
    monkeypatch.setattr(kept_displays, "MOST_ROWS_KEPT", 150)
    for cup in cups:
        client.get(cup.tournament.get_absolute_url())
    assert [pk for pk, _language in kept_displays._kept] == [cups[1].tournament.pk]


def test_a_field_too_long_for_a_menu_is_searched_instead(discipline, client):
    path = Cup.planned(discipline, 257).start().tournament.get_absolute_url()
    page = client.get(path + "?follow=200").text
    assert 'name="follow" aria-label' not in page
    assert "Find an entrant" in page
    assert "Follow nobody" in page
