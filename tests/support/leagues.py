"""A league, people in each role, and short ways to act as them."""

from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

from accounts.models import Token
from jobs.models import Job
from jobs.runner import run_next
from leagues.models import Role
from leagues.rules.results import Result, Side
from leagues.services.leagues import create_league
from leagues.services.matches import record_match

PASSWORD = "a long enough password"


@pytest.fixture
def league(db):
    return create_league("club", "The Club")


@pytest.fixture
def discipline(league):
    return league.disciplines.get()


@pytest.fixture
def member(league):
    def make(username, role):
        user = User.objects.create_user(username, password=PASSWORD)
        league.memberships.create(user=user, role=role)
        return user

    return make


@pytest.fixture
def organiser(member):
    return member("organiser", Role.ORGANISER)


@pytest.fixture
def scorer(member):
    return member("scorer", Role.SCORER)


@pytest.fixture
def owner(db):
    return User.objects.create_superuser("owner", password=PASSWORD)


@pytest.fixture
def signed_in(db):
    """`signed_in(user)` is a test client with that account's session."""

    def make(user):
        client = Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    return make


@pytest.fixture
def api(db):
    """`api(user)("POST", "/leagues", {...})` calls the API; without a user, as a visitor."""

    def make(user=None):
        bearer = {"Authorization": f"Bearer {Token.issue(user, 'Test')}"} if user else {}

        def call(method, path, body=None, headers=None):
            send = getattr(Client(headers=bearer | (headers or {})), method.lower())
            return send(f"/api/v1{path}", body, content_type="application/json")

        return call

    return make


@pytest.fixture
def play(discipline):
    """`play("Ana", "Ben + Cy")` records sides in their finishing order, or by `scores`."""

    def record(*sides, scores=None, discipline=discipline, **details):
        outcomes = (
            [{"score": score} for score in scores]
            if scores
            else [{"place": place} for place in range(1, len(sides) + 1)]
        )
        played = [Side.of(*s.split(" + "), **o) for s, o in zip(sides, outcomes, strict=True)]
        return record_match(discipline, Result(tuple(played), **details))

    return record


@pytest.fixture
def run_jobs(db):
    """`run_jobs()` does every waiting job in this process, and fails if one crashes."""

    def run():
        while run_next(Job.objects.all()):
            pass
        assert not [job.traceback for job in Job.objects.exclude(traceback="")]

    return run


@pytest.fixture
def command(db):
    """`command("leaderboard", "club")` gives what the command prints."""

    def call(*arguments):
        output = StringIO()
        call_command(*map(str, arguments), stdout=output, stderr=StringIO())
        return output.getvalue()

    return call
