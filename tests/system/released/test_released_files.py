"""A database, a backup and an archive that release 1.0.0 made open whole."""

import json

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission, User
from django.contrib.contenttypes.models import ContentType
from django.test import Client

from config.startup import migrate_if_due
from exchange.models import Upload
from jobs.models import Job
from jobs.queue import TASKS
from leagues.models import League, Match
from ratings.models import Season, Tuning
from ratings.settings.services import settings_of
from simulator.models import BattleRun, CachedForecast, SavedScenario
from tests.support.random_leagues import arrive, document_of
from tests.system.released.sentences import reworded
from tests.system.released.site import (
    BACKUP,
    FILES,
    PASSWORD,
    TOKEN,
    load_released_database,
    released_rows,
    unpacked,
)

pytestmark = pytest.mark.django_db(transaction=True)

# Values that a migration changes on purpose, by table. Say why beside each.
REWRITTEN: dict[str, set[str]] = {
    "tournaments_player": {"key"},  # A roster's key is set apart from those of people.
    # These follow a model or a task to its new app or name.
    "django_content_type": {"app_label", "model"},
    "auth_permission": {"codename"},
    "jobs_job": {"task"},
    # Curves are drawn when they are asked for, from a history that a replay packs.
    "ratings_playerrecord": {"curve"},
    "ratings_edition": {"is_stale"},
}

# Cached forecasts held English, so they are dropped. Each is made again when it is asked for.
CACHES = {"simulator_answer"}

LEAGUE_PAGES = """
    matches/ matches.csv players/ tournaments/ seasons/ lab/ play/night/ members/ log/ import/
"""


def lost_values(tables):
    """Each released value that the database no longer holds. It may hold more."""
    lost = []
    for table in set(tables) - CACHES:
        found = {row.pk: vars(row) | reworded(row) for row in rows_now(table)}
        lost += [
            (table, pk, column, value)
            for pk, row in released_rows()[table].items()
            for column, value in row.items()
            if column not in REWRITTEN.get(table, ())
            and (pk not in found or not holds(found[pk][column], value))
        ]
    return lost


def rows_now(table):
    models = apps.get_models(include_auto_created=True)
    return next(model for model in models if model._meta.db_table == table)._base_manager.all()


def holds(now, released):
    """Equal, but for keys that an object has gained."""
    if isinstance(released, dict) and isinstance(now, dict):
        return all(key in now and holds(now[key], value) for key, value in released.items())
    if isinstance(released, list) and isinstance(now, list):
        return len(now) == len(released) and all(map(holds, now, released))
    return now == released


def check_ratings(command, slug):
    command("verify", slug)
    for which, printed in json.loads((FILES / "leaderboards.json").read_text("utf-8")).items():
        discipline, system = which.split()
        options = f"--discipline={discipline}", f"--system={system}", "--all", "--json"
        now = json.loads(command("leaderboard", slug, *options))
        assert [(row["name"], row["matches"], row["rating"]) for row in now] == [
            (row["name"], row["matches"], pytest.approx(row["rating"])) for row in printed
        ]


def check_permissions_follow_their_models():
    """No content type is left behind, and so no permission that was given is lost."""
    assert all(content_type.model_class() for content_type in ContentType.objects.all())
    for permission in Permission.objects.select_related("content_type"):
        assert permission.codename.endswith(f"_{permission.content_type.model}")
    assert set(Job.objects.values_list("task", flat=True)) <= set(TASKS)


def pages_of(league):
    home = league.get_absolute_url()
    yield from (home + page for page in ["", *LEAGUE_PAGES.split()])
    for tournament in league.tournaments.all():
        yield from (tournament.get_absolute_url() + page for page in ("", "standings/"))
    matches = Match.objects.filter(discipline__league=league).order_by("pk")
    seasons = Season.objects.filter(discipline__league=league)
    for rows in (matches[::15], league.players.all()[:3], seasons, league.scenarios.all()):
        yield from (row.get_absolute_url() for row in rows)


def broken_pages(client, addresses):
    answers = {address: client.get(address, follow=True) for address in addresses}
    for answer in answers.values():
        answer.getvalue()
    return {address: a.status_code for address, a in answers.items() if a.status_code != 200}


@pytest.fixture
def check_site(command, signed_in, run_jobs, settings):
    def check():
        check_ratings(command, "club")
        club, client = League.objects.get(slug="club"), signed_in(User.objects.get(pk=1))
        others = [
            row.get_absolute_url()
            for model in (Tuning, Upload, SavedScenario, BattleRun)
            for row in model.objects.all()
        ]
        assert not broken_pages(client, [*pages_of(club), *others, "/site/jobs/", "/l/private/"])
        assert Client().get("/l/private/").status_code == 404

        settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
        assert User.objects.get(username="ana").check_password(PASSWORD)
        sides = [{"players": ["Ana"], "score": 11}, {"players": ["Newcomer"], "score": 4}]
        recorded = Client(headers={"Authorization": f"Bearer {TOKEN}"}).post(
            "/api/v1/leagues/club/matches", {"sides": sides}, "application/json"
        )
        assert recorded.json()["id"] > max(released_rows()["tournaments_match"])

        run_jobs()  # One erases a league, and one imports an archive.
        assert sorted(League.objects.values_list("slug", flat=True)) == [
            *("club", "private", "private-2")
        ]
        command("verify")

        odds = [each.get_absolute_url() + "odds/" for each in club.tournaments.all()]
        assert not broken_pages(client, odds)
        run_jobs()
        assert CachedForecast.objects.exists()
        assert not broken_pages(client, odds)

    return check


def test_the_released_database_has_rows_in_every_table():
    assert [table for table, rows in released_rows().items() if not rows] == []


def test_a_released_database_opens_whole(check_site):
    load_released_database()
    migrate_if_due()
    assert lost_values(released_rows()) == []
    check_permissions_follow_their_models()
    check_site()


def test_a_released_backup_opens_whole(command, check_site):
    command("restore", BACKUP)
    # The log of sign-in attempts is in no backup.
    assert lost_values(table for table in released_rows() if not table.startswith("axes_")) == []
    check_site()


def test_a_released_archive_opens_whole(command, signed_in):
    command("restore", BACKUP)
    released = json.loads(unpacked("club.json"))

    league = arrive(unpacked("club.json"))

    now = document_of(league)
    now["league"]["slug"] = "club"
    for untuned in released["ratings"][2:]:  # The first two have changed TrueSkill's settings.
        untuned["forecasting"] = "blend"
    assert [part for part in released if not holds(now[part], released[part])] == ["version"]
    assert results_of(league) == results_of(League.objects.get(slug="club"))
    for either in league, League.objects.get(slug="club"):
        forecasters = [settings_of(each).forecasting for each in either.disciplines.all()]
        assert forecasters == ["trueskill", "trueskill", "blend", "blend"]
    check_ratings(command, league.slug)
    assert not broken_pages(signed_in(User.objects.get(pk=1)), pages_of(league))


def results_of(league):
    """With what an upgrade adds to them, which must be the same by either way."""
    matches = Match.objects.filter(discipline__league=league).order_by("pk").with_players()
    return [match.as_result() for match in matches]
