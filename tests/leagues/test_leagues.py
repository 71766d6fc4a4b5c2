import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Site
from leagues.live import SEEN_HEADER
from leagues.models import League, Role
from leagues.rules.results import Result, Side
from leagues.services.invitations import invite
from leagues.services.leagues import update_league
from leagues.services.matches import correct_match
from tests.support.leagues import PASSWORD


def test_the_founder_of_a_league_organises_it(signed_in):
    user = User.objects.create_user("ana")
    response = signed_in(user).post("/new-league/", {"name": "Café Chess", "time_zone": "UTC"})
    assert response["Location"] == "/l/cafe-chess/"
    assert League.objects.get().memberships.get(user=user).role == Role.ORGANISER


@pytest.mark.parametrize("name", ["Club", "将棋"])
def test_an_address_that_is_taken_or_missing_is_asked_for(signed_in, organiser, name):
    response = signed_in(organiser).post("/new-league/", {"name": name, "time_zone": "UTC"})
    assert list(response.context["form"].errors) == ["slug"]


def test_the_owner_decides_who_creates_leagues(signed_in, organiser, owner):
    signed_in(owner).post("/site/", {"sign_up": "anyone", "founders": "owner"})
    assert signed_in(organiser).get("/new-league/").status_code == 403
    assert signed_in(owner).get("/new-league/").status_code == 200


def test_a_private_league_exists_for_its_members_alone(client, signed_in, league, scorer):
    update_league(league, None, is_public=False)
    assert "The Club" not in client.get("/").text
    assert client.get("/l/club/matches/").status_code == 404
    assert "The Club" in signed_in(scorer).get("/").text


def test_an_invitation_lets_someone_sign_up_and_join(client, league, organiser, owner):
    update_league(league, None, is_public=False)
    account = {"username": "cy", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/sign-up/", account).status_code == 403
    link = invite(league, Role.SCORER, organiser).get_absolute_url()
    assert "Join" in client.get(link).text
    assert client.post(f"/sign-up/?next={link}", account)["Location"] == link
    client.post(link)
    assert client.get("/l/club/record/").status_code == 200


def test_a_withdrawn_invitation_leads_nowhere(client, signed_in, league, organiser):
    signed_in(organiser).post("/l/club/members/invite/", {"role": Role.PLAYER})
    invitation = league.invitations.get()
    signed_in(organiser).post(f"/invitations/{invitation.pk}/withdraw/", {"confirm": "yes"})
    assert client.get(invitation.get_absolute_url()).status_code == 404


def test_an_invitation_is_no_way_in_where_nobody_may_sign_up(client, league, organiser, owner):
    Site.objects.update_or_create(pk=1, defaults={"sign_up": Site.SignUp.NOBODY})
    client.get(invite(league, Role.PLAYER, organiser).get_absolute_url())
    assert client.get("/sign-up/").status_code == 403


def test_roles_change_but_the_last_organiser_stays(signed_in, league, organiser, scorer):
    def change(user, data):
        return signed_in(organiser).post(f"/members/{user.memberships.get().pk}/role/", data)

    assert "needs an organiser" in change(organiser, {"remove": ""}).text
    change(scorer, {"role": Role.ORGANISER})
    change(organiser, {"remove": "", "confirm": "yes"})
    assert list(league.memberships.values_list("user", "role")) == [(scorer.pk, Role.ORGANISER)]


def test_a_discipline_is_added_changed_and_removed(signed_in, league, organiser):
    client = signed_in(organiser)
    client.post("/l/club/settings/new-discipline/", {"name": "Golf", "lowest_wins": "on"})
    golf = league.disciplines.get(slug="golf", lowest_wins=True)
    client.post(f"/disciplines/{golf.pk}/", {"name": "Minigolf", "save": ""})
    assert "Minigolf" in client.get("/l/club/matches/").text
    client.post(f"/disciplines/{golf.pk}/", {"remove": "", "confirm": "yes"})
    assert "Discipline" not in client.get("/l/club/matches/").text


def test_the_audit_log_orders_fields_alike_however_they_were_stored(signed_in, organiser, league):
    fields = [("tournament", "Cup"), ("cap", 8), ("weight", 2)]
    for order in (fields, fields[::-1]):
        league.activity.create(code="tournament.changed", after=dict(order))
    for described in signed_in(organiser).get("/l/club/log/").context["entries"][:2]:
        assert [change.label for change in described.changes] == ["Tournament", "Cap", "Weight"]


def test_the_audit_log_says_who_changed_what_from_what(signed_in, organiser, scorer, play):
    match = play("Ana", "Ben", scores=[11, 7])
    correct_match(match, Result((Side.of("Ana", score=9), Side.of("Ben", score=11))), scorer)
    latest = signed_in(organiser).get("/l/club/log/").context["entries"][0]
    assert latest.sentence == "scorer corrected a match"
    assert latest.changes == [("Result", "1. Ana 11 · 2. Ben 7", "1. Ben 11 · 2. Ana 9")]


def test_an_unchanged_poll_costs_one_query(client, league, play, django_assert_num_queries):
    league.refresh_from_db()
    seen = {SEEN_HEADER: league.version}
    with django_assert_num_queries(1):
        assert client.get("/l/club/matches/", headers=seen).status_code == 204
    play("Ana", "Ben")
    assert "Ana" in client.get("/l/club/matches/", headers=seen).text


@pytest.mark.parametrize("page", ["matches", "players", "log", "record"])
def test_queries_do_not_grow_with_the_league(signed_in, organiser, play, page):
    client, counts = signed_in(organiser), []
    for size in (2, 12):
        for number in range(size):
            play(f"Ana {number}", f"Ben {number}")
        with CaptureQueriesContext(connection) as queries:
            client.get(f"/l/club/{page}/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "192.168.1.20:8000"])
def test_an_invitation_that_no_phone_can_follow_says_so(client, league, organiser, host):
    client.force_login(organiser)
    invite(league, Role.PLAYER, organiser)
    page = client.get("/l/club/members/", headers={"Host": host})
    assert ("works only on this computer" in page.text) == host.startswith("127.")
