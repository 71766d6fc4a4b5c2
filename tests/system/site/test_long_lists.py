"""No statement grows with the data until SQLite refuses it."""

import sqlite3

import pytest
from django.db import connection
from django.db.models import prefetch_related_objects

from jobs.models import Job
from leagues.models import League, Player
from leagues.services.deletion import erase_league
from leagues.services.players import players_named
from tests.support.cup import Cup
from tests.support.random_leagues import archive_of, arrive
from tournaments.lineups import Lineup
from tournaments.models import EntrantPlayer

# The least that any SQLite allows, and what Django's own bulk writes count on.
VARIABLES = 999
NAMES = [f'Zoé "{number}" \\ 🏓' for number in range(VARIABLES + 25)]


@pytest.fixture(autouse=True)
def few_variables(db):
    if connection.vendor != "sqlite":
        yield
        return
    connection.ensure_connection()
    usual = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, VARIABLES)
    yield
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, usual)


def test_a_tournament_of_more_players_than_variables_is_played_moved_and_erased(
    league, discipline, owner, signed_in, command
):
    teams = [Lineup(tuple(NAMES[at : at + 8])) for at in range(0, len(NAMES), 8)]
    cup = Cup.planned(discipline, teams, settings={"team_size": 8, "seeding": "rating"}).start()
    cup.play_ready()
    client, address = signed_in(owner), cup.tournament.get_absolute_url()
    for page in (address, f"{address}entrants/", "/l/club/", "/l/club/leaderboard.csv"):
        answer = client.get(page)
        assert answer.status_code == 200
        assert answer.getvalue()

    copy = arrive(archive_of(league))
    command("verify")
    erase_league(league)

    assert League.objects.get() == copy
    assert EntrantPlayer.objects.count() == len(NAMES)


def test_a_long_list_finds_the_same_rows_as_a_short_one(league):
    ids = sorted(player.pk for player in players_named(league, NAMES).values())
    players = Player.objects.order_by("pk").values_list("pk", flat=True)
    assert list(players.filter(pk__in=[None, *ids[1:], 0])) == ids[1:]
    assert list(players.exclude(name__in=NAMES[1:])) == ids[:1]
    assert list(players.filter(pk__in=ids[:-1], name__in=NAMES[1:])) == ids[1:-1]

    job = Job.objects.create(task="any", arguments={"upload_id": ids[-1]})
    assert Job.objects.get(arguments__upload_id__in=ids) == job
    assert not Job.objects.filter(arguments__upload_id__in=ids[:-1])

    members = [EntrantPlayer(player_id=pk) for pk in ids]
    prefetch_related_objects(members, "player")
    assert [member.player.name for member in members] == NAMES
