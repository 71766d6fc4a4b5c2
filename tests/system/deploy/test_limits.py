from dataclasses import replace

import pytest
from django.test import Client

from accounts import limits
from accounts.limits import MAX_UPLOAD_BYTES
from accounts.models import Site
from accounts.views import account
from leagues.models import Match
from tests.support.leagues import PASSWORD

pytestmark = pytest.mark.usefixtures("clock")

MATCH = {"sides": [{"players": ["Ana"], "place": 1}, {"players": ["Ben"], "place": 2}]}


def test_an_account_past_its_limit_waits_while_others_go_on(
    api, scorer, organiser, settings, clock
):
    def record(user):  # With a new token each time, which does not help.
        return api(user)("POST", "/leagues/club/matches", MATCH)

    settings.CHANGES_PER_ACCOUNT = 2
    clock.seconds = 100
    *taken, refused = [record(scorer) for _ in range(3)]
    assert [answer.status_code for answer in taken] == [201, 201]
    assert (refused.status_code, refused["Retry-After"]) == (429, "500")
    assert "2 changes in 10 minutes" in refused.json()["detail"]
    assert Match.objects.count() == 2

    assert api(scorer)("GET", "/leagues/club/matches").status_code == 200
    assert record(organiser).status_code == 201
    clock.seconds += 500
    assert record(scorer).status_code == 201


def test_a_form_past_the_limit_gets_a_page_that_says_so(signed_in, scorer, settings):
    settings.CHANGES_PER_ACCOUNT = 0
    page = signed_in(scorer).post("/account/", {"email": ""})
    assert page.status_code == 429
    assert "Try again in 10 min." in page.text


def test_visitors_and_unknown_tokens_are_counted_by_address(db, monkeypatch):
    def send(address, token):
        client = Client(REMOTE_ADDR=address, headers={"Authorization": f"Bearer {token}"})
        return client.post("/api/v1/leagues", {}, "application/json").status_code

    monkeypatch.setattr(limits, "VISITOR_CHANGES", replace(limits.VISITOR_CHANGES, most=1))
    sent = [send("192.0.2.1", "one"), send("192.0.2.1", "two"), send("192.0.2.2", "one")]
    assert sent == [401, 429, 401]


def test_new_accounts_are_limited_and_the_form_is_kept(owner, monkeypatch):
    monkeypatch.setattr(account, "NEW_ACCOUNTS", replace(limits.NEW_ACCOUNTS, most=1))
    Site.objects.update_or_create(pk=1, defaults={"sign_up": "anyone"})
    first, second = (
        Client().post("/sign-up/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})
        for name in ("ana", "ben")
    )
    assert first.status_code == 302
    assert "1 new accounts in 60 minutes" in second.text
    assert 'value="ben"' in second.text


@pytest.mark.parametrize(
    ("is_signed_in", "path", "content_type", "length", "limit"),
    [
        (False, "/api/v1/leagues", "application/json", 3_000_000, "2.5 MB"),
        (False, "/sign-in/", "multipart/form-data; boundary=b", 3_000_000, "2.5 MB"),
        (True, "/account/", "application/x-www-form-urlencoded", 3_000_000, "2.5 MB"),
        (True, "/account/", "multipart/form-data; boundary=b", MAX_UPLOAD_BYTES + 1, "256 MB"),
    ],
)
def test_a_large_request_is_refused_unread(
    client, signed_in, scorer, is_signed_in, path, content_type, length, limit
):
    sender = signed_in(scorer) if is_signed_in else client
    answer = sender.generic("POST", path, b"unread", content_type, CONTENT_LENGTH=str(length))
    assert answer.status_code == 413
    assert f"The limit is {limit}." in answer.text
    assert answer.wsgi_request.read(6) == b"unread"


def test_a_form_of_too_many_fields_is_told_the_limit(client, db, settings):
    limit = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    page = client.post("/sign-in/", "a=&" * limit, "application/x-www-form-urlencoded")
    assert page.status_code == 400
    assert f"at most {limit:,} fields" in page.text


def test_an_unknown_host_gets_a_page_and_no_fault(client, db, settings):
    settings.ALLOWED_HOSTS = ["club.example"]
    assert "only at its own address" in client.get("/").text
