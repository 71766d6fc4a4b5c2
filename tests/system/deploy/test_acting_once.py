"""A request that is sent twice acts once, and takes the write lock only to write."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from copy import deepcopy

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.contrib.auth.models import User
from django.core.files.uploadedfile import InMemoryUploadedFile, SimpleUploadedFile
from django.db import connection
from django.template.base import Template
from django.test import Client

from accounts.models import Site, Token
from core import idempotency
from core.models import IdempotencyRecord
from leagues.models import Match, Player
from leagues.services import players
from tests.support.cup import Cup
from tests.support.leagues import PASSWORD

MATCH = {"sides": [{"players": ["Ana"], "place": 1}, {"players": ["Ben"], "place": 2}]}
NEW_PLAYER = "/l/club/players/new/"
ACCOUNT = {"username": "ana", "password1": PASSWORD, "password2": PASSWORD, "once": "a"}


class Killed(BaseException):
    """Like `kill -9`, it passes every handler of errors."""


def browser(path):
    """A browser that has opened a form, and that form's CSRF token."""
    client = Client(enforce_csrf_checks=True)
    token = client.get(path).context["csrf_token"]
    return client, {"csrfmiddlewaretoken": str(token)}


def before_the_answer(client):
    """The same browser, with only the cookies that it has now."""
    twin = Client(enforce_csrf_checks=client.handler.enforce_csrf_checks)
    twin.cookies = deepcopy(client.cookies)
    return twin


def at_once(clients, path, form):
    def send(client):
        with closing(connection):
            return client.post(path, form)

    with ThreadPoolExecutor(len(clients)) as threads:
        return list(threads.map(send, clients))


def account_in(client):
    return str(client.get("/").context["user"])


def spy_on(monkeypatch, owner, name, before):
    original = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *a, **k: (before(), original(*a, **k))[1])


@pytest.fixture
def open_site(owner):
    Site.objects.update_or_create(pk=1, defaults={"sign_up": "anyone"})


# What a sign-in may carry on each turn, as fields and as headers.
CARRIED = {
    "a new token": lambda turn: ({"once": turn}, {}),
    "one token": lambda turn: ({"once": "same"}, {}),
    "a new key": lambda turn: ({}, {"Idempotency-Key": str(turn)}),
    "another address": lambda turn: ({}, {"X-Forwarded-For": f"192.0.2.{turn}"}),
    "another browser": lambda turn: ({}, {"User-Agent": f"{turn}" * 999, "Accept": "a" * 9999}),
    "what no database stores": lambda turn: ({"\0": "\0"}, {}),
    "the name otherwise": lambda turn: ({"username": "ｏwner" + " " * turn}, {}),
}


@pytest.mark.parametrize("path", ["/sign-in/", "/admin/login/"])
@pytest.mark.parametrize("carried", CARRIED)
def test_five_wrong_passwords_lock_out_whatever_the_request_carries(owner, path, carried):
    def sign_in(password, turn):
        fields, headers = CARRIED[carried](turn)
        form = {"username": "owner", "password": password} | fields
        return Client().post(f"{path}?%00=%00", form, headers=headers).status_code

    assert sign_in(PASSWORD, 9) == 302
    assert [sign_in("wrong", turn) for turn in range(5)] == [200, 200, 200, 200, 429]
    assert sign_in(PASSWORD, 9) == 429


def test_a_repeated_sign_up_is_one_account_signed_in(open_site):
    client, csrf = browser("/sign-up/")
    answer_lost, stranger = before_the_answer(client), browser("/sign-up/")[0]
    for sender in (client, answer_lost, client, stranger):
        assert sender.post("/sign-up/", ACCOUNT | csrf).url == "/"
    assert [account_in(each) for each in (client, answer_lost)] == ["ana", "ana"]
    assert account_in(stranger) == "AnonymousUser"
    assert User.objects.filter(username="ana").count() == 1


def test_sign_ups_that_race_are_one_account_signed_in(transactional_db, open_site, monkeypatch):
    client, csrf = browser("/sign-up/")
    twins, both_are_valid = [client, before_the_answer(client)], threading.Barrier(2, timeout=30)
    spy_on(monkeypatch, MD5PasswordHasher, "encode", both_are_valid.wait)
    assert [answer.url for answer in at_once(twins, "/sign-up/", ACCOUNT | csrf)] == ["/", "/"]
    assert [account_in(each) for each in twins] == ["ana", "ana"]


def test_a_twin_is_not_refused_for_what_the_first_has_just_done(
    transactional_db, signed_in, scorer, monkeypatch
):
    def let_the_first_overtake():
        monkeypatch.undo()
        answers.extend(at_once([before_the_answer(client)], NEW_PLAYER, form))

    client, form, answers = signed_in(scorer), {"name": "Ana", "once": "a"}, []
    spy_on(monkeypatch, players, "add_player", let_the_first_overtake)
    answers.append(client.post(NEW_PLAYER, form))
    assert [answer.status_code for answer in answers] == [302, 302]
    assert Player.objects.count() == 1


def test_a_repeated_change_of_password_stays_signed_in(signed_in, scorer):
    client, new = signed_in(scorer), "another long password"
    twin = before_the_answer(client)
    form = {"old_password": PASSWORD, "new_password1": new, "new_password2": new, "once": "a"}
    for sender in (client, twin):
        assert sender.post("/account/password/", form).url == "/account/"
        assert account_in(sender) == "scorer"


def test_a_visitor_who_enters_twice_keeps_their_entry(discipline):
    cup = Cup.planned(discipline, 2, settings={"sign_up_open": True}).tournament
    path = f"/enter/{cup.sign_up_token}/"
    client, csrf = browser(path)
    name = next(iter(client.get(path).context["form"].fields))
    for sender in (client, before_the_answer(client)):
        page = sender.post(path, csrf | {name: "Zoe", "once": "a"}, follow=True)
        assert str(page.context["own"]) == "Zoe"
    assert cup.entrants.count() == 3


def test_a_reload_makes_no_second_token_and_no_secret_is_stored(signed_in, scorer):
    client, form = signed_in(scorer), {"name": "Scoreboard", "once": "a"}
    secret = client.post("/account/tokens/", form).context["secret"]
    again = client.post("/account/tokens/", form, follow=True, HTTP_REFERER="/account/tokens/")
    assert Token.objects.count() == 1
    assert secret not in again.text
    assert not [
        row for row in IdempotencyRecord.objects.all() if secret.encode() in bytes(row.content)
    ]
    assert "not done again" in again.text


def test_a_revoked_token_gets_no_stored_answer(api, scorer):
    call, key = api(scorer), {"Idempotency-Key": "k"}
    assert call("POST", "/leagues/club/matches", MATCH, key).status_code == 201
    Token.objects.all().delete()
    assert call("POST", "/leagues/club/matches", MATCH, key).status_code == 401


def test_a_refused_form_can_be_sent_again(signed_in, scorer, league):
    client, form = signed_in(scorer), {"name": "Ana", "once": "a"}
    namesake = players.add_player(league, "Ana")
    assert client.post(NEW_PLAYER, form).context["form"].errors
    namesake.delete()
    assert client.post(NEW_PLAYER, form).status_code == 302
    assert Player.objects.count() == 1


def test_a_form_with_another_file_is_another_act(signed_in, organiser, league):
    client = signed_in(organiser)
    for loser in (b"Ben", b"Ben", b"Cyd"):
        sheet = SimpleUploadedFile("results.csv", b"winner,loser\nAna," + loser)
        client.post("/l/club/import/", {"kind": "results", "file": sheet, "once": "a"})
    assert [upload.read()[-3:] for upload in league.uploads.order_by("pk")] == [b"Ben", b"Cyd"]


@pytest.mark.parametrize("is_after_the_work", [False, True])
def test_a_form_acts_once_though_its_process_is_killed(
    transactional_db, signed_in, scorer, monkeypatch, is_after_the_work
):
    def kill(execute, sql, *arguments):
        if is_after_the_work == bool(written) and sql.startswith(fatal):
            raise Killed
        if sql.startswith('INSERT INTO "accounts_token"'):
            written.append(sql)
        return execute(sql, *arguments)

    client, form, written = signed_in(scorer), {"name": "Scoreboard", "once": "a"}, []
    fatal = "SELECT" if is_after_the_work else 'INSERT INTO "accounts_token"'
    with connection.execute_wrapper(kill), pytest.raises(Killed):
        client.post("/account/tokens/", form)
    assert Token.objects.count() == is_after_the_work
    monkeypatch.setattr(idempotency, "SECONDS_TO_WAIT", 0)
    assert client.post("/account/tokens/", form).status_code == (303 if is_after_the_work else 200)
    assert Token.objects.count() == 1


def test_an_api_call_is_stored_with_its_answer_or_not_at_all(transactional_db, api, scorer):
    def kill(execute, sql, *arguments):
        if sql.startswith('UPDATE "core_receipt"'):
            raise Killed
        return execute(sql, *arguments)

    call, key = api(scorer), {"Idempotency-Key": "k"}
    with connection.execute_wrapper(kill), pytest.raises(Killed):
        call("POST", "/leagues/club/matches", MATCH, key)
    assert not Match.objects.exists()
    assert call("POST", "/leagues/club/matches", MATCH, key).json()["id"] == Match.objects.get().pk


def test_no_transaction_is_open_while_a_form_does_slow_work(
    transactional_db, open_site, signed_in, organiser, monkeypatch
):
    client, noted = signed_in(organiser), set()
    slow = [(Template, "render"), (MD5PasswordHasher, "encode"), (InMemoryUploadedFile, "chunks")]
    for owner, name in slow:
        spy_on(monkeypatch, owner, name, lambda n=name: noted.add((n, connection.in_atomic_block)))
    sheet = SimpleUploadedFile("results.csv", b"winner,loser\nAna,Ben")
    for sender, path, form, status in [
        (Client(), "/sign-up/", ACCOUNT, 302),
        (Client(), "/sign-in/", {"username": "ana", "password": "wrong"}, 200),
        (client, "/account/tokens/", {"name": "Scoreboard"}, 200),
        (client, NEW_PLAYER, {"name": "Ana"}, 302),
        (client, NEW_PLAYER, {"name": "Ana", "once": "refused by the service"}, 200),
        (client, "/l/club/import/", {"kind": "results", "file": sheet}, 302),
    ]:
        assert sender.post(path, {"once": "a"} | form).status_code == status
    assert noted == {(name, False) for _, name in slow}
