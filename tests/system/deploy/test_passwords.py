import re

import pytest
from django.test import Client

from jobs.models import Job
from tests.support.processes import finished, free_port

pytestmark = pytest.mark.usefixtures("clock")

NEW = "a password to remember"


def set_password(link):
    client = Client()
    form = client.get(link, follow=True)
    sent = {"new_password1": NEW, "new_password2": NEW}
    return client.post(form.request["PATH_INFO"], sent, follow=True).text


def sign_in(password):
    return Client().post("/sign-in/", {"username": "scorer", "password": password})


@pytest.fixture
def ask_for_link(client, scorer, settings):
    settings.SENDS_EMAIL = True
    scorer.email = "scorer@example.org"
    scorer.save()
    return lambda email: client.post("/password/", {"email": email}, follow=True).text


def test_the_owners_link_works_once_and_lifts_a_lockout(client, signed_in, owner, scorer):
    for _ in range(5):
        sign_in("wrong")
    assert "Ask its owner" in client.get("/password/").text
    found = signed_in(owner).get("/site/accounts/?q=SCOR").context["page"].items
    assert found == [scorer]
    link = signed_in(owner).post(f"/site/accounts/{scorer.pk}/reset-link/").context["link"]
    assert "you are signed in" in set_password(link)
    assert sign_in(NEW).status_code == 302
    assert "no longer works" in set_password(link)


def test_only_the_owner_makes_links(signed_in, organiser, scorer):
    assert signed_in(organiser).get("/site/accounts/").status_code == 403
    assert signed_in(organiser).post(f"/site/accounts/{scorer.pk}/reset-link/").status_code == 403


@pytest.mark.parametrize("account", ["MQ", "AA", "_w", "OTk5" * 20])
def test_a_made_up_link_does_nothing(client, scorer, account):
    assert "no longer works" in client.get(f"/password/{account}/abc-def/").text


def test_a_worker_sends_the_link_through_a_mail_server(start_worker, ask_for_link, mail_server):
    start_worker("quick", EMAIL_URL=mail_server.url, TILTYARD_URL="https://club.example.org")
    assert "on its way" in ask_for_link("nobody@example.org")
    assert "on its way" in ask_for_link("Scorer@example.org")
    assert finished(Job.objects.get()).state == Job.State.DONE
    [message] = mail_server.messages
    assert (message["From"], message["To"]) == ("tiltyard@club.example.org", "scorer@example.org")
    path = re.search(r"https://club\.example\.org(/\S+)", message.get_content())[1]
    assert "you are signed in" in set_password(path)


def test_a_mail_server_that_is_down_is_a_failed_job(ask_for_link, run_jobs, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    ask_for_link("scorer@example.org")
    run_jobs()
    assert "The mail server did not take the message" in Job.objects.get().error


def test_one_address_gets_five_emails_an_hour(ask_for_link, run_jobs, mailoutbox):
    for _ in range(6):
        page = ask_for_link("scorer@example.org")
        run_jobs()
    assert "The limit is 5 emails" in page
    assert len(mailoutbox) == 5
