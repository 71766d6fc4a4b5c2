import csv

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tournaments.presenters.slides import slides_of
from tournaments.presenters.tournament import TournamentDisplay
from tournaments.services.rounds import pair_next_round
from tournaments.services.withdrawals import withdraw

SHAPES = {
    "knock-out": (["single_elimination"], {"third_place": True}),
    "double": (["double_elimination"], {}),
    "groups into a knock-out": (["round_robin", "single_elimination"], {"groups": 2}),
    "Swiss into a round robin": (["swiss", "round_robin"], {"rounds": 2}),
    "knock-out into a Swiss": (["single_elimination", "swiss"], {"advance": 4}),
    "heats for points into heats": (["heats", "heats"], {"rounds": 2, "advance": 4}),
}
PAGES = ["", "standings/", "entrants/", "desk/", "pairing/", "hall/"]
PAGES += [f"print/{sheet}/" for sheet in ("bracket", "pairings", "slips")]
NUMBERS = ("stage", "round", "group", "match", "follow", "part", "page", "slide", "q")


def statuses(visitor, cup, query=None):
    path = cup.tournament.get_absolute_url()
    return {visitor.client.get(path + page, query, follow=True).status_code for page in PAGES}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_page_opens_from_the_draw_to_the_podium(director, planned, shape):
    formats, options = SHAPES[shape]
    cup = planned(7, *formats, **options)
    assert statuses(director, cup, {"stage": 2}) == {200}
    cup.start()
    assert statuses(director, cup, {"stage": 2, "follow": 1, "slide": 1}) == {200}
    while not cup.finish().loaded.tournament.is_finished:
        pair_next_round(cup.tournament, publish=True)
    assert statuses(director, cup, {"follow": 7, "slide": 1}) == {200}
    assert director.open(cup.tournament).marked("step-1", "li") == ["Ana 1st"]


@pytest.mark.parametrize("field", [0, 1])
def test_a_field_too_small_for_a_draw_says_what_to_do(director, planned, field):
    cup = planned(field)
    assert statuses(director, cup) == {200}
    assert "Add entrants" in director.open(cup.tournament).links


def test_junk_in_the_address_is_ignored(director, cup):
    cup = cup(5, "round_robin", "single_elimination", groups=2)
    for junk in ("0", "999", "9" * 5000, "²", "\0"):
        assert statuses(director, cup, dict.fromkeys(NUMBERS, junk)) == {200}


@pytest.mark.parametrize("format_name", ["double_elimination", "round_robin", "swiss"])
def test_a_larger_field_takes_no_more_queries(director, cup, format_name):
    counts = []
    # Both are too large for exact odds, so both queue the same what-if jobs.
    for field in (12, 24):
        each = cup(field, format_name)
        each.beat(*each.ready[0])
        with CaptureQueriesContext(connection) as queries:
            statuses(director, each, {"follow": 1})
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_following_an_entrant_marks_their_matches(stranger, cup):
    page = stranger().open(cup(8).finish().tournament, follow=3)
    titles = [box.split(":")[0] for box in page.marked("followed", "a")]
    assert titles == ["Match 4, quarter-finals", "Match 6, semi-finals"]


def test_an_opponent_who_is_not_known_yet_is_one_of_two(stranger, cup):
    [card] = stranger().open(cup(3).tournament, follow=1).marked("next-match", "a")
    assert "v Winner of 1 That is Ben or Cy" in card


def test_the_table_says_what_settled_a_tie_and_downloads(stranger, cup):
    cup = cup(3, "round_robin", scoring="football")
    for pair, margin in ((("Ana", "Ben"), 1), (("Ben", "Cy"), 5), (("Cy", "Ana"), 2)):
        sides = [entrant.name for entrant in cup.fixture(*pair).load_entrants()]
        cup.enter(*pair, scores=[margin * (side == pair[0]) for side in sides])
    page = stranger().open("standings", cup.tournament)
    assert "score difference" in page.marked("why", "span")[0].lower()
    assert page.marked("win", "span") == ["5–0", "1–0", "2–0"]
    download = b"".join(page.client.get(page.links["CSV"])).decode("utf-8-sig")
    rows = csv.DictReader(download.splitlines())
    assert [(row["name"], row["score_difference"]) for row in rows] == [
        *(("Ben", "4"), ("Ana", "-1"), ("Cy", "-3"))
    ]
    assert page.client.get(page.links["FIDE report (TRF)"]).status_code == 200


def test_the_hall_screen_goes_round_its_slides(stranger, cup):
    screen = stranger().open("hall_screen", cup(6, "swiss").tournament)
    titles = []
    for _ in range(3):
        titles += screen.marked("slide-title", "h2")
        screen.go(screen.links["Next"])
    assert titles == ["Round 1", "Standings", "Round 1"]


def test_the_hall_draws_every_match_in_play_a_few_rounds_at_a_time(cup):
    cup = cup(13, "double_elimination")
    while cup.ready:
        slides = [
            slide for slide in slides_of(TournamentDisplay(cup.loaded)) if slide.kind == "bracket"
        ]
        trees = [tree for slide in slides for tree in slide.content]
        drawn = {node.box.sentence for tree in trees for node in tree.nodes}
        assert drawn >= {" v ".join(pair) for pair in cup.ready}
        assert max(len(tree.headings) for tree in trees) <= 4
        cup.play_ready()


def test_a_screen_that_refreshes_itself_does_not_swallow_a_message(director, cup):
    cup, client = cup(2), director.client
    path = cup.tournament.get_absolute_url()
    client.post(f"/entrants/{cup.entrant('Ben').pk}/status/", {"withdraw": ""})
    client.get(path, headers={"HX-Request": "true", "Tiltyard-Seen": "0"})
    client.get(f"{path}hall/")
    assert "Ben is withdrawn." in director.go(path).text


def test_there_is_a_slip_for_each_match_to_be_played(stranger, cup):
    cup = cup(8)
    cup.beat("Ana", "Hal")
    page = stranger().go(f"{cup.tournament.get_absolute_url()}print/slips/")
    assert [slip[:7] for slip in page.marked("slip", "section")] == [f"Match {n}" for n in "234"]


def test_a_league_shows_what_is_on_before_what_is_over(stranger, league, cup):
    running, _ = cup(4), cup(2).finish()
    for page in ("league", "tournaments"):
        first, second = stranger().open(page, league).marked("tournament-summary", "a")
        assert running.loaded.tournament.get_state_display() in first
        assert "Won by Ana" in second


def test_whom_a_visitor_follows_is_remembered_until_they_follow_nobody(stranger, cup):
    visitor, tournament = stranger(), cup(4).tournament
    visitor.open(tournament, follow=2).open("standings", tournament)
    assert "Next for Ben" in visitor.open(tournament).text
    assert visitor.client.cookies["follow"]["path"] == tournament.get_absolute_url()
    assert "Next for" not in visitor.open(tournament, follow="").open(tournament).text


def test_heats_show_each_place_and_mark_those_who_left(stranger, cup):
    cup = cup(8, "heats")
    cup.play_ready()
    withdraw(cup.entrant("Ana"), disqualify=True)
    assert "Ana (disqualified)" in stranger().open(cup.tournament).marked("entrant", "text")
    text = stranger().open("standings", cup.finish().tournament).text
    assert "W–D–L" not in text
    assert "3 Dee Final Final 4 2nd, 3rd" in text
