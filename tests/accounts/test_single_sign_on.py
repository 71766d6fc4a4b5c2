"""Signing in through a real OpenID provider, and as far as the door of Google and Discord."""

from urllib.parse import parse_qsl, urlsplit

import pytest
import requests
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from accounts.models import Site
from accounts.services import confirmed_email
from jobs.models import Job
from leagues.models import Role
from tests.support.codes import code_now, turn_codes_on
from tests.support.leagues import PASSWORD
from tests.support.processes import free_port
from tests.support.tabs import Tab

CONTINUE, CREATE = "Continue with Club ID", "Create the account"
NEW = dict.fromkeys(["new_password1", "new_password2"], "a password to remember")


def way_back(tab, button=CONTINUE):
    """Press a provider's button, and give the address that the provider sends the browser to."""
    form = tab.form(button)
    there = tab.client.post(form.action, form.values()).url
    return requests.get(there, allow_redirects=False, timeout=30).headers["Location"]


def through_provider(client=None, page="/sign-in/", button=CONTINUE):
    client = client or Client()
    return Tab(client, way_back(Tab(client, page), button))


def connect(name):
    client = Client()
    client.post("/sign-in/", {"username": name, "password": PASSWORD})
    return through_provider(client, "/account/connections/", "Connect Club ID")


def who(tab):
    return get_user(tab.client).username


def test_a_newcomer_chooses_a_name_and_is_known_from_then_on(open_site, provider):
    tab = through_provider(page="/sign-up/?next=/about/")
    assert tab.form(CREATE).values()["username"] == ["ana"]
    assert "already exists" in tab.press(CREATE, {"username": "Owner"}).text
    assert (tab.press(CREATE, {"username": "ana"}).address, who(tab)) == ("/about/", "ana")
    ana = User.objects.get(username="ana")
    assert (confirmed_email(ana), ana.has_usable_password()) == ("ana@example.org", False)
    assert not SocialToken.objects.exists()

    Site.objects.update(sign_up=Site.SignUp.NOBODY)
    tab = through_provider(page="/sign-in/?next=//example.invalid/")
    assert (tab.address, who(tab)) == ("/", "ana")


def test_an_address_that_the_provider_has_not_checked_gets_a_link(open_site, provider, settings):
    settings.SENDS_EMAIL, provider.person["email_verified"] = True, False
    assert "confirm ana@example.org" in through_provider().press(CREATE).text
    assert (confirmed_email(User.objects.get(username="ana")), Job.objects.count()) == ("", 1)


@pytest.mark.parametrize(
    ("rule", "is_invited", "status"),
    [("nobody", True, 403), ("invited", False, 403), ("invited", True, 200)],
)
def test_the_owner_s_rule_holds(client, owner, league, provider, rule, is_invited, status):
    Site(pk=1, sign_up=rule).save()
    if is_invited:
        client.get(league.invitations.create(role=Role.PLAYER).get_absolute_url())
    assert through_provider(client).status == status
    client.post("/sign-up/name/", {"username": "ana"})
    assert User.objects.filter(username="ana").exists() == (status == 200)


def test_nobody_signs_up_before_the_owner_or_after_the_door_has_closed(db, provider):
    Site(pk=1, sign_up=Site.SignUp.ANYONE).save()
    assert through_provider().status == 403
    User.objects.create_superuser("owner")
    tab = through_provider()
    Site.objects.update(sign_up=Site.SignUp.NOBODY)
    assert (tab.press(CREATE).status, User.objects.count()) == (403, 1)


def test_the_same_address_opens_no_local_account(open_site, owner, provider):
    User.objects.update(email="ana@example.org")
    EmailAddress.objects.create(user=owner, email="ana@example.org", primary=True, verified=True)
    tab = through_provider()
    assert (who(tab), who(tab.press(CREATE))) == ("", "ana")
    assert not owner.socialaccount_set.exists()
    assert User.objects.get(pk=owner.pk).check_password(PASSWORD)


def test_the_same_subject_at_another_issuer_is_someone_else(open_site, provider, start_provider):
    assert who(through_provider().press(CREATE)) == "ana"
    start_provider()
    tab = through_provider()
    assert (tab.address, who(tab)) == ("/sign-up/name/", "")


def test_two_sign_ups_of_one_person_make_one_account(open_site, provider):
    first, second = through_provider(), through_provider()
    first.press(CREATE)
    assert "an account here already" in second.press(CREATE, {"username": "ana2"}).text
    assert User.objects.count() == 2


def test_a_local_account_is_connected_and_disconnected(scorer, organiser, provider):
    tab = connect("scorer")
    assert "That account is connected" in tab.text
    assert "someone else" in connect("organiser").text
    sent = {"connection": SocialAccount.objects.get().pk}
    connect("organiser").client.post("/account/connections/", sent)
    assert who(through_provider()) == "scorer"
    tab.press("Disconnect Club ID")
    assert who(through_provider()) == ""


def test_an_old_session_connects_nothing_without_the_password(signed_in, scorer, provider):
    client = signed_in(scorer)
    there = client.post("/sign-in/provider/", {"provider": "oidc", "connect": "yes"}).url
    tab = Tab(client, requests.get(there, allow_redirects=False, timeout=30).headers["Location"])
    assert not SocialAccount.objects.exists()
    assert "That account is connected" in tab.press("Continue", {"password": PASSWORD}).text


def test_a_provider_is_no_way_round_a_code_or_a_switched_off_account(scorer, provider):
    connect("scorer")
    turn_codes_on(scorer)
    tab = through_provider()
    assert (who(tab), who(tab.press("Sign in", {"code": code_now()}))) == ("", "scorer")
    User.objects.update(is_active=False)
    assert "switched off" in through_provider().text


def test_an_account_without_a_password_proves_itself_by_its_provider(
    open_site, provider, signed_in
):
    through_provider().press(CREATE)
    client, address = signed_in(User.objects.get(username="ana")), {"email": "new@example.org"}
    assert "sign out and in again" in Tab(client, "/account/").press("Save", address).text
    assert client.post("/account/password/", NEW).url.startswith("/account/prove/")
    assert NEW["new_password1"] not in str(dict(client.session))

    tab = through_provider(client, "/account/connections/")
    assert "only way to sign in" in tab.press("Disconnect Club ID").text
    assert "is saved" in Tab(client, "/account/").press("Save", address).text
    assert "is changed" in Tab(client, "/account/password/").press("Change the password", NEW).text
    Tab(client, "/account/connections/").press("Disconnect Club ID")
    assert not SocialAccount.objects.exists()


@pytest.mark.parametrize("fault", ["cancelled", "secret", "audience", "browser", "down"])
def test_a_sign_in_that_fails_says_so_and_shows_no_secret(
    client, scorer, provider, configure, caplog, fault
):
    connect("scorer")
    if fault == "cancelled":
        provider.person = None
    elif fault == "secret":
        configure(OIDC_CLIENT_SECRET="mistyped")
    elif fault == "audience":
        provider.audience = "another site"
    back = way_back(Tab(Client() if fault == "browser" else client, "/sign-in/"))
    if fault == "down":
        configure(OIDC_URL=f"http://127.0.0.1:{free_port()}")
        assert "did not finish" in Tab(client, "/sign-in/").press(CONTINUE).text
    tab = Tab(client, back)
    assert ("did not finish" in tab.text, who(tab)) == (True, "")
    assert ("Club ID failed" in caplog.text) == (fault not in ("cancelled", "browser"))
    assert "mistyped" not in tab.tree.html + caplog.text


@pytest.mark.parametrize(
    ("name", "host"), [("Google", "accounts.google.com"), ("Discord", "discord.com")]
)
def test_google_and_discord_are_told_the_public_address(client, db, configure, name, host):
    variables = {f"{name.upper()}_CLIENT_ID": "ours", f"{name.upper()}_CLIENT_SECRET": "hush"}
    configure("http://club.example.org", **variables)
    tab = Tab(client, "/sign-in/")
    form = tab.form(f"Continue with {name}")
    there = urlsplit(client.post(form.action, form.values()).url)
    asked = dict(parse_qsl(there.query))
    assert (there.hostname, asked["client_id"], "email" in asked["scope"]) == (host, "ours", True)
    assert asked["redirect_uri"] == f"http://club.example.org/sign-in/{name.lower()}/callback/"
    assert "hush" not in tab.tree.html + there.query


def test_a_site_without_providers_shows_none(client, open_site, owner, signed_in):
    pages = [Tab(client, "/sign-in/"), Tab(client, "/sign-up/"), Tab(signed_in(owner), "/account/")]
    assert [tab.address for tab in pages if "Continue" in tab.text or "Connect" in tab.text] == []
    assert "does not offer" in Tab(client, "/sign-in/google/callback/").text


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"GOOGLE_CLIENT_ID": "a"}, "Set TILTYARD_GOOGLE_CLIENT_SECRET as well"),
        ({"OIDC_CLIENT_ID": "a", "OIDC_CLIENT_SECRET": "b"}, "Set TILTYARD_OIDC_URL as well"),
        ({"OIDC_URL": "http://id.example.org"}, "must be like https://"),
        ({"DISCORD_CLIENT_ID": "a", "DISCORD_CLIENT_SECRET": "b"}, "Set TILTYARD_URL as well"),
    ],
)
def test_a_wrong_setting_is_named(configure, variables, message):
    with pytest.raises(ImproperlyConfigured, match=message):
        configure("", **variables)
