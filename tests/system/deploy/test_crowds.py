"""When a result comes in, every open page polls for it at once."""

import gzip
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import pytest
from django.db import connection
from django.http import HttpResponse
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext

from accounts.models import Token
from config.gateway.application import MOST_CONNECTIONS
from config.web import allow_open_files
from leagues.live import MOST_DRAWN_AT_ONCE, SEEN_HEADER, answer_polls
from leagues.models import League
from tests.support.cup import Cup
from tests.support.processes import MANAGE

POLL = {SEEN_HEADER: "an earlier version"}


@pytest.fixture
def cup(discipline):
    return Cup.planned(discipline, 4).start()


@pytest.fixture
def poll(cup):
    def ask(client=None, query=""):
        return (client or Client()).get(cup.tournament.get_absolute_url() + query, headers=POLL)

    return ask


def test_visitors_share_a_page_until_the_next_result(cup, poll, django_assert_num_queries):
    first = poll()
    with django_assert_num_queries(2):
        assert poll().text == first.text
    assert poll(query="?follow=1").text != first.text
    cup.beat("Ana", "Dee")
    assert League.objects.get().version_of(cup.tournament.part) in poll().text


def test_a_page_that_waits_for_a_job_is_drawn_each_time(league, client):
    assert all(client.get("/l/club/", headers={SEEN_HEADER: ""}).templates for _ in range(2))


def test_an_accounts_page_is_its_own(poll, signed_in, organiser):
    desks = ["/desk/" in poll(who).text for who in (signed_in(organiser), None) * 2]
    assert desks == [True, False, True, False]


def test_a_shared_page_is_still_guarded(poll):
    poll()
    League.objects.update(is_public=False)
    assert poll().status_code == 404


def test_a_page_with_a_form_is_not_shared(discipline):
    cup = Cup.planned(discipline, 2, settings={"sign_up_open": True}).tournament
    answers = [Client().get(f"/enter/{cup.sign_up_token}/", headers=POLL) for _ in range(2)]
    assert len({answer.cookies["csrftoken"].value for answer in answers}) == 2


def test_a_shared_page_is_compressed_for_those_who_can_read_that(cup, poll):
    plain, browser = poll(), Client(headers={"Accept-Encoding": "gzip, deflate"})
    for answer in (poll(browser), poll(browser)):
        assert gzip.decompress(answer.content) == plain.content
        assert answer["Content-Security-Policy"] == plain["Content-Security-Policy"]
    assert poll().content == plain.content


def test_what_a_token_was_told_is_not_shared(league, organiser, client):
    bearer = {"Authorization": f"Bearer {Token.issue(organiser, 'Scoreboard')}"}
    path = "/api/v1/leagues/club/players"
    assert client.get(path, headers=POLL | bearer).status_code == 200
    with CaptureQueriesContext(connection) as queries:
        client.get(path, headers=POLL)
    assert any("tournaments_player" in query["sql"] for query in queries)


@contextmanager
def being_drawn(*paths):
    gate = threading.Barrier(len(paths) + 1, timeout=60)

    def draw_slowly(request):
        gate.wait()
        gate.wait()
        return HttpResponse()

    def ask(path):
        with closing(connection):
            answer_polls(draw_slowly)(RequestFactory().get(path, headers=POLL))

    with ThreadPoolExecutor(len(paths)) as others:
        others.map(ask, paths)
        gate.wait()
        try:
            yield
        finally:
            gate.wait()


def test_polls_wait_their_turn_and_other_requests_do_not(client, poll, signed_in, organiser):
    with being_drawn(*(f"/{page}/" for page in range(MOST_DRAWN_AT_ONCE))):
        assert poll().status_code == poll(signed_in(organiser)).status_code == 204
        assert client.get("/l/club/").status_code == 200
    assert poll().status_code == 200


def test_a_page_is_not_drawn_twice_at_once(cup, poll):
    with being_drawn(cup.tournament.get_absolute_url()):
        assert (poll().status_code, poll(query="?follow=1").status_code) == (204, 200)


def test_a_hall_of_open_connections_keeps_nobody_out(host):
    site = host(command=["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *MANAGE])
    allow_open_files(2 * MOST_CONNECTIONS)
    with ExitStack() as still_open:
        for _ in range(1500):
            line = HTTPConnection("127.0.0.1", site.port, timeout=20)
            still_open.callback(line.close)
            line.request("GET", "/healthz")
            assert line.getresponse().read() == b"ok"
