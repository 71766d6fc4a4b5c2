from django.contrib.auth.models import User

from accounts.services import setup_path
from jobs.models import Job
from leagues.tasks import build_demo
from tests.support.leagues import PASSWORD


def account(username):
    return {"username": username, "password1": PASSWORD, "password2": PASSWORD}


def test_the_setup_link_makes_one_owner_and_offers_the_demo(client, db):
    link = setup_path()
    assert client.get("/setup/guess/").status_code == 404
    assert client.post("/sign-up/", account("early")).status_code == 403
    assert (
        "Building the demo" in client.post(link, account("ana") | {"demo": "on"}, follow=True).text
    )
    client.post(link, account("late"))
    assert [(user.username, user.is_superuser) for user in User.objects.all()] == [("ana", True)]
    assert Job.objects.get().task == build_demo.name


def test_five_wrong_passwords_lock_out_that_account_alone(client, scorer, organiser):
    def sign_in(username, password):
        return client.post("/sign-in/", {"username": username, "password": password})

    for _ in range(5):
        sign_in("scorer", "wrong")
    refused = sign_in("scorer", PASSWORD)
    assert "Too many attempts" in refused.text
    assert (refused.status_code, refused["Retry-After"]) == (429, "900")
    assert sign_in("organiser", PASSWORD).status_code == 302


def test_a_password_is_changed(signed_in, scorer):
    new = "another long password"
    sent = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    assert "is changed" in signed_in(scorer).post("/account/password/", sent, follow=True).text
    scorer.refresh_from_db()
    assert scorer.check_password(new)


def test_a_token_is_shown_once(signed_in, scorer):
    client = signed_in(scorer)
    secret = client.post("/account/tokens/", {"name": "Scoreboard"}).context["secret"]
    later = client.get("/account/tokens/").text
    assert "Scoreboard" in later
    assert secret not in later


def test_sign_up_never_leads_to_another_site(client, signed_in, owner):
    signed_in(owner).post("/site/", {"sign_up": "anyone", "founders": "anyone"})
    assert client.post("/sign-up/?next=//example.invalid/", account("ana"))["Location"] == "/"


def test_sign_in_passes_over_a_foreign_or_malformed_next(client, scorer):
    for onward in ("https://example.invalid/", "http://["):
        sent = {"username": "scorer", "password": PASSWORD, "next": onward}
        assert client.post("/sign-in/", sent)["Location"] == "/"
