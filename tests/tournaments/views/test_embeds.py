"""What a club shows on its own site, and what a chat shows of a link."""

import html
import re

import pytest
from playwright.sync_api import expect

from leagues.models import League
from tests.support.cup import Cup

AWKWARD = 'Zoé "<b>" & Co'


@pytest.fixture
def cup(discipline):
    return Cup.planned(discipline, [AWKWARD, "Ben", "Cy", "Dee"]).start()


def embeds_of(cup):
    return ["/l/club/embed/", f"/tournaments/{cup.tournament.pk}/embed/"]


def test_only_embeds_may_be_framed(cup, organiser, signed_in):
    client = signed_in(organiser)
    for path in embeds_of(cup):
        response = client.get(path)
        assert (response.status_code, response.get("X-Frame-Options")) == (200, None)
    for path in ["/", "/l/club/", "/l/club/embed-code/", cup.tournament.get_absolute_url()]:
        assert client.get(path)["X-Frame-Options"] == "DENY"


def test_an_embed_is_the_same_for_an_organiser_as_for_a_visitor(
    discipline, organiser, signed_in, client
):
    cup = Cup.planned(discipline, 4, "swiss").start()
    cup.play_ready()
    for path in embeds_of(cup):
        assert signed_in(organiser).get(path).text == client.get(path).text


def test_a_private_league_has_no_embeds_even_for_its_members(cup, organiser, signed_in):
    League.objects.update(is_public=False)
    client = signed_in(organiser)
    assert [client.get(path).status_code for path in embeds_of(cup)] == [404, 404]
    assert "cannot be embedded" in client.get("/l/club/embed-code/").text


@pytest.mark.parametrize(
    ("rows", "shown"), [("3", 3), ("", 10), ("-1", 10), ("nan", 10), ("99", 12)]
)
def test_a_leaderboard_has_the_rows_that_are_asked_for(play, client, rows, shown):
    play(*(f"Player {number}" for number in range(12)))
    assert client.get("/l/club/embed/", {"rows": rows}).text.count('<th scope="row">') == shown


def test_a_tournament_without_a_draw_says_so(discipline, client):
    assert "once enough have entered" in client.get(embeds_of(Cup.planned(discipline, 1))[1]).text


def test_the_code_that_is_offered_works_on_another_site(discipline, organiser, visit, tmp_path):
    cup = Cup.planned(discipline, [AWKWARD, "Ben", "Cy", "Dee"], "round_robin").start()
    page = visit(f"/l/club/embed-code/?show={cup.tournament.pk}&theme=dark", organiser)
    other_site = tmp_path / "index.html"
    other_site.write_text(
        f"<link rel=icon href=data:,>{page.get_by_label('Paste this').input_value()}"
    )
    page.goto(other_site.as_uri())
    frame = page.frame_locator("iframe")
    frame.get_by_role("link", name="Round 2").click()
    expect(frame.get_by_role("heading", name="Round 2")).to_be_visible()
    cup.finish()
    expect(frame.get_by_role("row", name=AWKWARD)).to_contain_text("3–0–0")
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="The full tournament").click()
    expect(opened.value.get_by_role("navigation", name="Tournament")).to_be_visible()


def preview(client, path):
    found = re.findall(r'property="og:(\w+)"[^>]* content="([^"]*)"', client.get(path).text)
    return {name: html.unescape(content).strip() for name, content in found}


def test_a_link_says_what_is_behind_it(league, play, client):
    match = play(AWKWARD, "Ben", scores=[11, 7])
    front = preview(client, "/l/club/")
    assert (front["title"], front["description"]) == (
        "The Club",
        f"1. {AWKWARD} (1516) · 2. Ben (1484)",
    )
    assert front["image"] == "http://testserver/static/preview.png"
    player = preview(client, league.players.get(name="Ben").get_absolute_url())
    assert player["description"] == "Rated 1484 and ranked 2nd. Won 0, lost 1."
    assert preview(client, match.get_absolute_url())["description"].startswith(
        f"1. {AWKWARD} (11) · 2. Ben (7) · The Club"
    )


def test_a_link_to_a_tournament_gives_its_state_and_then_its_podium(cup, client):
    path = cup.tournament.get_absolute_url()
    assert preview(client, path)["description"] == "Under way."
    cup.finish()
    assert preview(client, path)["description"] == f"1. {AWKWARD} · 2. Ben · 3. Cy · 3. Dee."


def test_a_link_to_a_private_league_tells_a_chat_nothing(league, client):
    League.objects.update(is_public=False)
    assert preview(client, "/l/club/")["title"] == "Tiltyard"
