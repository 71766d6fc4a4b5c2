"""Passwords, the address that resets them, and the tokens that outlive them."""

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.test import Client

from accounts.models import Site, Token
from accounts.passwords import reset_path
from accounts.services import setup_path
from tests.support.leagues import PASSWORD
from tests.support.tabs import Tab

NEW = "a password to remember"
TWICE = {"new_password1": NEW, "new_password2": NEW}


@pytest.mark.parametrize("route", ["reset", "change", "admin", "command"])
def test_a_new_password_revokes_tokens_and_says_so(
    signed_in, scorer, owner, command, monkeypatch, route
):
    secret, others = Token.issue(scorer, "Scoreboard"), Token.issue(owner, "Other")
    if route == "reset":
        said = Tab(Client(), reset_path(scorer)).press("Save and sign in", TWICE).text
    elif route == "change":
        tab = Tab(signed_in(scorer), "/account/password/")
        said = tab.press("Change the password", TWICE | {"old_password": PASSWORD}).text
    elif route == "admin":
        tab = Tab(signed_in(owner), f"/admin/auth/user/{scorer.pk}/password/")
        said = tab.text
        tab.press("set-password", {"password1": NEW, "password2": NEW})
    else:
        monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
        said = command("changepassword", "scorer")
    scorer.refresh_from_db()
    assert scorer.check_password(NEW)
    assert (Token.holder_of(secret), Token.holder_of(others)) == (None, owner)
    assert "revoke" in said


def test_a_stronger_hash_of_the_same_password_keeps_the_tokens(client, scorer, settings):
    secret = Token.issue(scorer, "Scoreboard")
    stronger = "django.contrib.auth.hashers.ScryptPasswordHasher"
    settings.PASSWORD_HASHERS = [stronger, *settings.PASSWORD_HASHERS]
    client.post("/sign-in/", {"username": "scorer", "password": PASSWORD})
    assert Token.holder_of(secret).password.startswith("scrypt")


def test_changing_the_address_takes_the_password(signed_in, scorer):
    def address_after(password):
        signed_in(scorer).post("/account/", {"email": "new@example.org", "password": password})
        return User.objects.get(pk=scorer.pk).email

    assert [address_after(each) for each in ("", "wrong", PASSWORD)] == ["", "", "new@example.org"]


def test_a_stale_address_form_undoes_nothing(signed_in, scorer):
    tab = Tab(signed_in(scorer), "/account/")
    User.objects.filter(pk=scorer.pk).update(email="new@example.org")
    assert "is now: new@example.org" in tab.press("Save", {"password": PASSWORD}).text
    assert "is saved" in tab.press("Save", {"password": PASSWORD}).text
    assert User.objects.get(pk=scorer.pk).email == "new@example.org"


@pytest.mark.parametrize(
    ("page", "field"), [("/account/", "password"), ("/account/password/", "old_password")]
)
def test_wrong_passwords_on_account_pages_lock_out_and_are_not_kept(signed_in, scorer, page, field):
    client, rest = signed_in(scorer), TWICE | {"email": "new@example.org"}
    for _ in range(5):
        client.post(page, rest | {field: "a near miss"})
    assert client.post(page, rest | {field: PASSWORD}).status_code == 429
    stored = User.objects.get(pk=scorer.pk)
    assert (stored.email, stored.password) == ("", scorer.password)
    kept = str(list(AccessAttempt.objects.values()))
    assert not [word for word in (NEW, PASSWORD, "a near miss") if word in kept]


def test_the_lock_out_page_leads_to_a_reset(client, scorer):
    for _ in range(5):
        answer = client.post("/sign-in/", {"username": "scorer", "password": "wrong"})
    assert (answer.status_code, 'href="/password/"' in answer.text) == (429, True)


def test_the_forgotten_password_page_names_this_install_s_command(client, db, settings, tmp_path):
    assert "./run changepassword" in client.get("/password/").text
    settings.ASSETS_DIR = tmp_path
    assert "tiltyard changepassword" in client.get("/password/").text


def test_tapping_twice_makes_one_account_and_one_token(client, owner):
    Site(pk=1, sign_up=Site.SignUp.ANYONE).save()
    form = Tab(client, "/sign-up/").form("Create the account")
    sent = form.values() | {"username": "ana", "password1": NEW, "password2": NEW}
    twin = Client()
    twin.cookies.update(client.cookies)
    for sender in (client, twin):
        assert sender.post(form.action, sent).status_code == 302
    form = Tab(twin, "/account/tokens/").form("Make a token")
    for _ in range(2):
        twin.post(form.action, form.values() | {"name": "Scoreboard"})
    assert Token.objects.get().user.username == "ana"


def test_the_admin_site_adds_an_account_that_can_sign_in(signed_in, owner):
    typed = {"username": "ana", "password1": NEW, "password2": NEW}
    Tab(signed_in(owner), "/admin/auth/user/add/").press("_save", typed)
    assert User.objects.get(username="ana").check_password(NEW)


def test_the_admin_site_changes_a_password_on_the_site_s_own_page(signed_in, owner):
    assert signed_in(owner).post("/admin/password_change/")["Location"] == "/account/password/"


def test_a_used_setup_link_stays_dead_on_a_site_that_has_lost_its_owner(client, db):
    used = setup_path()
    client.post(used, {"username": "ana", "password1": NEW, "password2": NEW})
    assert User.objects.update(is_superuser=False) == 1
    assert [client.get(link).status_code for link in (used, setup_path())] == [404, 200]
