"""A club night outlasts the next one, and can be reopened."""

import json
from io import BytesIO

import pytest

from core.errors import Refusal
from exchange.archive.services.exporting import export_league
from exchange.archive.services.importing import import_league
from leagues.models import Match
from leagues.services.anonymising import anonymise_player
from leagues.services.deletion import erase_league
from leagues.services.matches import void_match
from leagues.services.players import players_named
from ratings.models import ClubNight, NightCourt, Seat

PAGE = "/l/club/play/night/"
NAMES = ["Anastasia", "Ben", "Cy", "Dee", "Eve"]


@pytest.fixture
def desk(signed_in, scorer):
    return signed_in(scorer)


@pytest.fixture
def hold_night(desk, league):
    """Two courts and a rest. The first court gets a result."""

    def hold(names=NAMES, *, finish=True):
        ticked = [player.pk for player in players_named(league, names).values()]
        desk.post(PAGE, {"after": 0, "players": ticked, "shape": "Singles", "courts": 2})
        night = ClubNight.objects.latest("pk")
        desk.post(PAGE, {"court": night.courts.first().pk, "score0": 11, "score1": 4})
        if finish:
            desk.post(PAGE, {"finish": "", "confirm": "yes"})
        return night

    return hold


def archive_of(league):
    file = BytesIO()
    export_league(league, file)
    return json.loads(file.getvalue())


def test_a_second_night_leaves_the_first_with_its_rounds_and_table(hold_night, client):
    first = hold_night()
    hold_night(["Flo", "Gus"], finish=False)
    assert Seat.objects.filter(night=first.pk).count() == 5
    listed = " ".join(client.get("/l/club/play/nights/").text.split())
    assert f"/nights/{first.pk}/" in listed
    assert "5 players · 1 round" in listed
    page = client.get(f"/nights/{first.pk}/").text
    assert all(words in page for words in [*NAMES, "11–4", "No result", "Resting"])
    assert "Flo" not in page
    assert "Anastasia" not in client.get(PAGE).text


def test_a_night_finished_by_mistake_is_reopened_and_goes_on(hold_night, desk):
    night = hold_night()
    assert "Reopen the night" in desk.get(PAGE).text
    assert "Draw round 2" in desk.post(f"/nights/{night.pk}/reopen/", follow=True).text
    desk.post(PAGE, {"court": night.courts.last().pk, "winner": "0"})
    assert Match.objects.count() == 2


def test_an_older_night_is_reopened_only_once_the_newer_is_finished(hold_night, desk):
    first, _ = hold_night(), hold_night(["Flo", "Gus"], finish=False)
    assert desk.post(f"/nights/{first.pk}/reopen/").status_code == 409
    desk.post(PAGE, {"finish": ""})
    assert desk.post(f"/nights/{first.pk}/reopen/", follow=True).context["night"].row == first


def test_past_nights_lose_an_anonymised_name_and_go_with_their_league(hold_night, client, league):
    first, _ = hold_night(), hold_night()
    assert "Anastasia" in client.get(f"/nights/{first.pk}/").text
    anonymise_player(league.players.get(name="Anastasia"))
    assert "Anastasia" not in client.get(f"/nights/{first.pk}/").text
    assert "Anastasia" not in json.dumps(archive_of(league))
    erase_league(league)
    assert [model.objects.count() for model in (ClubNight, NightCourt, Seat)] == [0, 0, 0]


def test_nights_travel_in_the_archive(hold_night, league, play):
    play("Ben", "Cy")
    void_match(hold_night().courts.first().match)
    hold_night(finish=False)
    sent = archive_of(league)
    assert [night["rounds"][0]["courts"][0]["match"] for night in sent["club_nights"]] == [2, 3]
    copy = import_league(json.dumps(sent).encode(), address=lambda slug: "copy").league
    assert archive_of(copy)["club_nights"] == sent["club_nights"]


@pytest.mark.parametrize(
    "damage",
    [{"match": 9}, {"match": 1}, {"number": 1}, {"sides": []}, {"reason": "x" * 101}],
    ids=str,
)
def test_a_damaged_night_is_refused_by_its_place_in_the_archive(hold_night, league, damage):
    hold_night()
    sent = archive_of(league)
    sent["club_nights"][0]["rounds"][0]["courts"][1] |= damage
    with pytest.raises(Refusal, match=r"At club_nights, no\. 1"):
        import_league(json.dumps(sent).encode(), address=lambda slug: "copy")
