import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from jobs.models import Job
from leagues.models import Match
from simulator.odds.tasks import MOST_IN_LINE_FOR_STAKES, MOST_WHAT_IFS_IN_LINE
from tournaments.services.fixtures import clear_result
from tournaments.services.organising import update_tournament
from tournaments.services.rounds import pair_next_round


def url(name, cup, *more):
    return reverse(name, args=[cup.tournament.pk, *more])


def pin(cup, winner, loser):
    return f"1-{cup.fixture(winner, loser).number}-{cup.entrant(winner).number}"


def shown(lines):
    return {line.entrant.name: str(line.title) for line in lines}


def race_of(cup):
    """Title chances by entrant, after each number of results."""
    moments = cup.tournament.answers.get(question__startswith="race").content["moments"]
    return {results: dict(titles) for results, _, titles in moments}


def test_the_page_waits_for_a_worker_and_then_says_how_the_odds_were_found(cup, client, settled):
    swiss = cup(6, "swiss")
    assert "Working out the odds" in client.get(url("odds", swiss)).text
    page = settled(url("odds", swiss)).text
    assert "40,000 simulated tournaments, good to ±0.5%" in page
    assert "paired by a quick approximation" in page
    assert "Exact, over every way" in settled(url("odds", cup(4))).text


def test_the_bracket_and_the_standings_have_odds_bars(cup, settled):
    four = cup(4)
    four.beat("Ana", "Dee")
    assert settled(url("tournament", four)).text.count('class="chance"') == 2
    standings = settled(url("standings", four)).text
    assert (standings.count('class="odds-bar"'), standings.count(">Out<")) == (3, 1)


def test_a_group_says_through_and_out_only_while_they_are_certain(cup, client, settled):
    groups = cup(4, "round_robin", "single_elimination")
    for result in ["Ana Ben", "Ana Cy", "Ana Dee", "Ben Dee", "Cy Dee"]:
        groups.beat(*result.split())
    page = settled(url("standings", groups)).text
    assert ">Through<" in page
    assert ">Out<" in page
    clear_result(groups.fixture("Ana", "Dee"))
    before_the_worker = client.get(url("standings", groups)).text
    assert ">Through<" not in before_the_worker
    assert ">Out<" not in before_the_worker


def test_hidden_odds_show_nowhere_but_to_organisers(cup, organiser, signed_in, settled):
    four = cup(4)
    update_tournament(four.tournament, organiser, hide_odds=True)
    for path in [
        url("tournament", four) + "?follow=1",
        url("standings", four),
        url("odds", four),
        url("what_if", four),
        url("stakes", four, 1),
        reverse("entrant", args=[four.entrant("Ana").pk]),
    ]:
        assert re.search("25%|50%", settled(path, signed_in(organiser)).text), path
        public = settled(path).text
        assert not re.search("25%|50%", public), path


@pytest.mark.parametrize("hidden", [False, True])
def test_the_hall_screen_keeps_hidden_odds_back_even_for_an_organiser(
    cup, organiser, signed_in, settled, hidden
):
    four = cup(4, settings={"hide_odds": hidden})
    assert ("50%" in settled(url("hall_screen", four), signed_in(organiser)).text) != hidden


def test_the_race_shows_the_odds_as_they_were_and_a_correction_redraws_it(
    cup, play, titles, settled
):
    play("Cy", "Ana")
    four = cup(4)
    were = []
    for winner, loser in [("Ana", "Dee"), ("Ben", "Cy"), ("Ben", "Ana")]:
        were.append(dict(enumerate(titles(four).values(), start=1)))
        four.beat(winner, loser)
    assert "Ben from" in settled(url("odds", four)).text
    assert race_of(four) == {n: pytest.approx(odds, abs=1e-3) for n, odds in enumerate(were)}
    four.beat("Dee", "Ana", confirmed=True)
    settled(url("odds", four))
    assert race_of(four)[1][four.entrant("Ana").number] == 0


def test_the_race_of_a_swiss_does_not_know_its_later_pairings(cup, settled):
    swiss = cup(4, "swiss", rounds=2)
    swiss.play_ready()
    pair_next_round(swiss.tournament, publish=True)
    swiss.play_ready()
    settled(url("odds", swiss))
    assert list(race_of(swiss)[0].values()) == pytest.approx([0.25] * 4, abs=0.02)


def test_pins_move_the_odds_at_a_url_and_store_no_result(cup, settled, titles):
    four = cup(4)
    page = settled(f"{url('what_if', four)}?pins={pin(four, 'Dee', 'Ana')}")
    assert shown(page.context["lines"]) == {"Dee": "50%", "Ben": "25%", "Cy": "25%", "Ana": "0%"}
    assert [line.change for line in page.context["lines"]] == pytest.approx([25, 0, 0, -25])
    assert not Match.objects.exists()
    assert titles(four)["Dee"] == pytest.approx(0.25)


def test_a_shared_link_outlives_the_match_that_it_pinned(cup, settled):
    four = cup(4)
    link = f"{url('what_if', four)}?pins={pin(four, 'Dee', 'Ana')}_{pin(four, 'Cy', 'Ben')}"
    four.beat("Ana", "Dee")
    page = settled(link)
    assert "1 pin no longer fits" in page.text
    assert {name for name, odds in shown(page.context["lines"]).items() if odds == "0%"} == {
        "Ben",
        "Dee",
    }


@pytest.mark.parametrize(
    "query",
    ["pins=9-9-9_x_1-1-%00", f"pins=1-1-{'9' * 50}", "follow=99&page=-1", "system=%00", "page=²"],
)
@pytest.mark.parametrize("name", ["odds", "what_if", "compare_formats"])
def test_junk_in_the_address_does_no_harm(planned, client, name, query):
    assert client.get(f"{url(name, planned(4))}?{query}").status_code == 200


def test_visitors_cannot_fill_the_queue_with_what_ifs(cup, client):
    big = cup(32)
    for winner, loser in big.ready[: MOST_WHAT_IFS_IN_LINE + 2]:
        client.get(f"{url('what_if', big)}?pins={pin(big, winner, loser)}")
    assert Job.objects.filter(key__contains="what-if").count() == MOST_WHAT_IFS_IN_LINE


def test_a_player_sees_what_their_next_match_is_worth(cup, settled, play):
    four = cup(4)
    assert "With a win" in settled(reverse("entrant", args=[four.entrant("Cy").pk])).text
    stakes = settled(url("stakes", four, 3)).context["stakes"]
    assert {stake.label: str(stake.line.title) for stake in stakes} == {
        "With a win": "50%",
        "With a loss": "0%",
    }
    groups = cup(4, "round_robin", "single_elimination")
    assert "With a draw" not in settled(url("stakes", groups, 3)).text
    play("Eli", "Fay", scores=[1, 1])
    win, draw, loss = settled(url("stakes", groups, 3)).context["stakes"]
    assert win.line.qualifying > draw.line.qualifying > loss.line.qualifying


def test_a_full_hall_asks_for_only_a_few_stakes_and_shows_none_that_is_old(cup, client, settled):
    sixteen = cup(16)
    settled(url("stakes", sixteen, 8))
    sixteen.beat(*sixteen.ready[0])
    pages = [client.get(url("stakes", sixteen, number)).text for number in range(2, 9)]
    assert Job.objects.unfinished().count() <= MOST_IN_LINE_FOR_STAKES + 1
    assert "Open it to work it out" not in pages[0]
    assert "Open it to work it out" in pages[-1]
    assert "To win the title" not in pages[-1]
    assert "every 1s" not in pages[-1]


def test_formats_are_compared_before_the_start(planned, play, settled, client):
    for loser in ["Ana", "Ben", "Dee"] * 3:
        play("Cy", loser)
    eight = planned(8)
    page = settled(url("compare_formats", eight))
    assert page.context["strongest"].name == "Cy"
    rows = {label: row[1:4] for label, row in page.context["formats"]}
    assert (rows["Single elimination"], rows["Round robin"]) == ((7, 3, 1), (28, 7, 7))
    assert client.get(url("compare_formats", eight.start())).url == url("odds", eight)


def test_too_small_a_field_is_told_what_to_do(planned, client):
    assert "See the entrants" in client.get(url("odds", planned(1))).text


@pytest.mark.parametrize("name", ["odds", "what_if", "standings"])
def test_queries_do_not_grow_with_the_field(cup, client, settled, name):
    counts = set()
    for size in (4, 16):
        bracket = cup(size)
        bracket.play_ready()
        settled(url(name, bracket))
        with CaptureQueriesContext(connection) as queries:
            client.get(url(name, bracket))
        counts.add(len(queries))
    assert len(counts) == 1
