"""Two-factor codes, and every way of signing in that must ask for one."""

import pytest
from django.contrib import admin
from django.contrib.auth import get_user
from django.core.management import CommandError
from django.test import Client

from accounts.passwords import reset_path
from accounts.services import has_two_factor
from tests.support.codes import code_now, turn_codes_on
from tests.support.leagues import PASSWORD
from tests.support.tabs import Tab


def give_password(name, page="/sign-in/", client=None):
    return Tab(client or Client(), page).press("Sign in", {"username": name, "password": PASSWORD})


def signs_in(name, code):
    return get_user(give_password(name).press("Sign in", {"code": code}).client).is_authenticated


def codes_on(tab):
    return [node.text() for node in tab.tree.css("main code")]


def test_codes_are_turned_on_used_renewed_and_turned_off(scorer):
    client = give_password("scorer").client
    tab = Tab(client, "/account/codes/on/")
    [key] = codes_on(tab)
    assert "Incorrect code" in tab.press("Turn on", {"code": "wrong"}).text
    assert not has_two_factor(scorer)
    recovery = codes_on(tab.press("Turn on", {"code": code_now(key)}))
    assert len(recovery) == 10

    for code in (code_now(key), recovery[0]):
        assert [signs_in("scorer", code) for _ in range(2)] == [True, False]
    renewed = codes_on(Tab(client, "/account/codes/new/").press("Make new codes"))
    assert [signs_in("scorer", codes[1]) for codes in (recovery, renewed)] == [False, True]

    assert "codes are off" in Tab(client, "/account/codes/off/").press("Turn off").text
    assert get_user(give_password("scorer").client) == scorer


@pytest.mark.parametrize(
    "page", ["/sign-in/?next=/admin/", "/admin/", "/admin/login/?next=/admin/"]
)
def test_a_password_alone_opens_nothing(owner, page):
    turn_codes_on(owner)
    tab = give_password("owner", page)
    assert tab.client.post("/sign-in/code/", {}).url == "/sign-in/code/"
    assert get_user(tab.client).is_anonymous
    assert tab.press("Sign in", {"code": code_now()}).address == "/admin/"


def test_a_code_alone_opens_nothing(client, owner):
    turn_codes_on(owner)
    assert client.post("/sign-in/code/", {"code": code_now()}).url == "/sign-in/"
    assert get_user(client).is_anonymous


def test_changing_accounts_takes_the_code(signed_in, scorer, owner):
    turn_codes_on(owner)
    tab = give_password("owner", client=signed_in(scorer))
    assert get_user(tab.client).is_anonymous
    assert get_user(tab.press("Sign in", {"code": code_now()}).client) == owner


def test_a_reset_link_is_no_way_round_the_code(client, scorer):
    turn_codes_on(scorer)
    new = dict.fromkeys(["new_password1", "new_password2"], "a password to remember")
    tab = Tab(client, reset_path(scorer)).press("Save and sign in", new)
    assert "Your password is changed." in tab.text
    assert get_user(client).is_anonymous
    tab.press("Sign in", {"code": code_now()})
    assert get_user(client) == scorer


def test_guesses_are_limited_by_account_and_not_by_network(scorer, owner):
    turn_codes_on(scorer)
    turn_codes_on(owner)
    client = give_password("scorer").client
    for turn in range(10):
        client.post("/sign-in/code/", {"code": "é٣"}, REMOTE_ADDR=f"192.0.2.{turn}")
    refused = give_password("scorer").press("Sign in", {"code": code_now()})
    assert (refused.status, get_user(refused.client).is_anonymous) == (429, True)
    assert signs_in("owner", code_now())


@pytest.mark.parametrize("page", ["", "on/", "off/", "new/"])
def test_an_old_session_is_asked_for_the_password(signed_in, scorer, page):
    if page != "on/":
        turn_codes_on(scorer)
    assert Tab(signed_in(scorer), f"/account/codes/{page}").address.startswith("/account/prove/")


def test_a_form_that_was_left_open_acts_after_the_password(signed_in, scorer):
    turn_codes_on(scorer)
    client = signed_in(scorer)
    tab = Tab(client, client.post("/account/codes/off/", {"once": "a"}).url)
    assert "not your password" in tab.press("Continue", {"password": "wrong"}).text
    assert has_two_factor(scorer)
    assert "codes are off" in tab.press("Continue", {"password": PASSWORD}).text
    assert not has_two_factor(scorer)


def test_wrong_passwords_as_proof_lock_out(signed_in, scorer):
    client = signed_in(scorer)
    for _ in range(5):
        client.post("/account/prove/", {"password": "wrong"})
    assert client.post("/account/prove/", {"password": PASSWORD}).status_code == 429
    assert client.get("/account/codes/on/").url.startswith("/account/prove/")


def test_the_owner_turns_off_lost_codes(signed_in, owner, scorer, command):
    turn_codes_on(scorer)
    turn_codes_on(owner)
    tab = Tab(signed_in(owner), "/site/accounts/").press("Turn off two-factor codes… for scorer")
    assert has_two_factor(scorer)
    tab.confirm().press("Turn off two-factor codes… for owner")
    assert tab.address.startswith("/account/prove/")
    assert (has_two_factor(scorer), has_two_factor(owner)) == (False, True)
    command("remove_two_factor", "owner")
    assert not has_two_factor(owner)
    with pytest.raises(CommandError, match="no account named"):
        command("remove_two_factor", "nobody")


def test_the_admin_site_has_no_page_of_allauth_s():
    assert [each for each in admin.site._registry if each.__module__.startswith("allauth")] == []
