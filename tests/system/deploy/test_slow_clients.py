"""Phones that drop off the network, and odd requests, on a real site with no proxy before it."""

import json
import socket
import sqlite3
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import psutil
import pytest
from axes.models import AccessAttempt
from django.db import connection

from accounts.models import Token
from leagues.live import SEEN_HEADER
from leagues.models import League, Match, Player
from tests.support.processes import family_of, wait_for

STALLED = 200
MATCH = {"sides": [{"players": ["Ana"], "place": 1}, {"players": ["Ben"], "place": 2}]}


@pytest.fixture
def token(transactional_db, scorer):
    return Token.issue(scorer, "Scoreboard")


def stall(site, request):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)  # So that buffers stay small.
    line.settimeout(20)
    line.connect(("127.0.0.1", site.port))
    line.sendall(request.replace("\n", "\r\n").encode())
    return line


def open_transactions():
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
            return database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity"
            " WHERE datname = current_database() AND state = 'idle in transaction'"
        )
        return cursor.fetchone()[0]


def test_results_and_pages_go_on_while_uploads_and_downloads_stall(host, token, league):
    # Far more than the buffers on the way to a stalled client hold.
    Player.objects.bulk_create(
        Player(league=league, name=f"{n}{'🏓' * 95}", key=str(n)) for n in range(2500)
    )
    site = host()
    upload = (
        f"POST /api/v1/leagues/club/matches HTTP/1.1\nHost: a\nAuthorization: Bearer {token}\n"
        "Idempotency-Key: k\nContent-Type: application/json\nContent-Length: 999\n\n{"
    )
    with ExitStack() as stalled:
        for _ in range(STALLED):
            stalled.enter_context(stall(site, upload))
            line = stalled.enter_context(
                stall(site, "GET /l/club/players.csv HTTP/1.1\nHost: a\n\n")
            )
            assert line.recv(12) == b"HTTP/1.1 200"

        assert site.api(token, "POST", "/leagues/club/matches", MATCH, key="k").status == 201
        assert site.request("GET", "/healthz").text == "ok"
        assert "Ana" in site.request("GET", "/l/club/", headers={SEEN_HEADER: "old"}).text
        current = {SEEN_HEADER: League.objects.get().version}
        assert site.request("GET", "/l/club/", headers=current).status == 204
        assert "Ben" in site.request("GET", "/l/club/matches.csv").text
        assert max(process.num_threads() for process in family_of(site.process)) < 25
        wait_for(lambda: not open_transactions(), seconds=30)

    web = max(family_of(site.process), key=psutil.Process.create_time)
    wait_for(lambda: web.num_fds() < STALLED / 2, seconds=30)
    assert Match.objects.count() == 1
    assert "ERROR" not in site.log.read_text()


def test_a_chunked_body_is_read_a_large_one_refused_and_an_underscore_ignored(host, token):
    site = host(TILTYARD_URL="https://club.example.org")
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    body = json.dumps(MATCH).encode()
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=20)) as line:
        line.request("POST", "/api/v1/leagues/club/matches", iter([body[:9], body[9:]]), headers)
        assert line.getresponse().status == 201
    assert {player.name for player in Player.objects.all()} == {"Ana", "Ben"}

    # This client, like a browser, reads the answer only once it has sent everything.
    assert site.request("POST", "/api/v1/leagues", b" " * 30_000_000, headers).status == 413

    csrf = "x" * 32
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"csrftoken={csrf}",
        "Origin": "https://club.example.org",
        "X-Forwarded-For": "198.51.100.1",
        "X_Forwarded_For": "192.0.2.1",
    }
    form = f"username=scorer&password=wrong&csrfmiddlewaretoken={csrf}"
    assert site.request("POST", "/sign-in/", form, headers).status == 200
    assert AccessAttempt.objects.get().ip_address == "198.51.100.1"
