"""Confirming an address, by a link that a real mail server takes."""

import re

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client

from accounts.services import confirmed_email
from jobs.models import Job
from tests.support.leagues import PASSWORD
from tests.support.tabs import Tab


@pytest.fixture
def links(mail_server, run_jobs, settings):
    """`links()` runs the jobs, and gives the recipient and link of each email so far."""
    settings.SENDS_EMAIL, settings.PUBLIC_URL = True, "https://club.example.org"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mail_server.port

    def read():
        run_jobs()
        return [
            (each["To"], re.search(r"https://club\.example\.org(/\S+)", each.get_content())[1])
            for each in mail_server.messages
        ]

    return read


def sign_up(name, email):
    typed = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return Tab(Client(), "/sign-up/").press("Create the account", typed)


def change_address(client, email):
    return Tab(client, "/account/").press("Save", {"email": email, "password": PASSWORD})


def confirmed(name):
    return confirmed_email(User.objects.get(username=name))


def test_a_job_sends_a_link_that_confirms_once(open_site, links, mail_server):
    tab = sign_up("ana", "Ana@example.org")
    assert "on its way" in tab.text
    assert (get_user(tab.client).username, mail_server.messages) == ("ana", [])
    [(recipient, link)] = links()
    first, second = Tab(Client(), link), Tab(tab.client, link)
    assert (recipient, confirmed("ana")) == ("Ana@example.org", "")
    assert "address is confirmed." in first.press("Confirm").text
    assert (confirmed("ana"), get_user(first.client).is_anonymous) == ("Ana@example.org", True)
    assert "no longer works" in second.press("Confirm").text


def test_a_family_shares_an_address_and_confirms_each_account(open_site, links):
    parent = sign_up("ana", "home@example.org").client
    sign_up("ben", "home@example.org")
    (_, own), (_, childs) = links()
    Tab(parent, childs).press("Confirm")
    assert (confirmed("ana"), confirmed("ben")) == ("", "home@example.org")
    Tab(parent, own).press("Confirm")
    assert (confirmed("ana"), get_user(parent).username) == ("home@example.org", "ana")


def test_a_link_confirms_only_the_address_that_it_went_to(signed_in, scorer, links):
    client = signed_in(scorer)
    for email in ("old@example.org", "new@example.org"):
        change_address(client, email)
        sent = dict(links())
    assert "no longer works" in client.post(sent["old@example.org"]).text
    assert confirmed("scorer") == ""
    client.post(sent["new@example.org"])
    assert confirmed("scorer") == "new@example.org"


def test_an_address_that_the_admin_site_changes_is_unconfirmed(signed_in, scorer, owner, links):
    change_address(signed_in(scorer), "old@example.org")
    Client().post(links()[0][1])
    assert confirmed("scorer") == "old@example.org"
    for email in ("new@example.org", "old@example.org"):
        page = f"/admin/auth/user/{scorer.pk}/change/"
        Tab(signed_in(owner), page).press("_save", {"email": email})
        assert (User.objects.get(pk=scorer.pk).email, confirmed("scorer")) == (email, "")


def test_an_address_from_before_resets_a_password_and_can_be_confirmed(signed_in, scorer, links):
    User.objects.filter(pk=scorer.pk).update(email="Old@example.org")
    Client().post("/password/", {"email": "old@example.org"})
    assert "Choose a new password" in Tab(Client(), links()[0][1]).text
    assert confirmed("scorer") == ""
    tab = Tab(signed_in(scorer), "/account/").press("Email me a link")
    assert "not confirmed yet" in tab.text
    assert "not confirmed yet" not in Tab(tab.client, links()[1][1]).press("Confirm").text
    assert confirmed("scorer") == "Old@example.org"


def test_links_are_limited_by_mailbox_and_by_account(signed_in, scorer, links):
    client = signed_in(scorer)
    tab = change_address(client, "one@example.org")
    for _ in range(5):
        links()
        tab.press("Email me a link")
    assert "The limit is 5 emails" in tab.text
    assert len(links()) == 5
    for number in range(5):
        tab = change_address(client, f"{number}@example.org")
    assert "The limit is 10 links" in tab.text


def test_a_site_without_a_mail_server_never_speaks_of_confirming(open_site):
    tab = sign_up("ana", "ana@example.org")
    assert "confirm" not in tab.text + Tab(tab.client, "/account/").text
    tab.client.post("/account/confirm-email/")
    assert (confirmed("ana"), Job.objects.count()) == ("", 0)
