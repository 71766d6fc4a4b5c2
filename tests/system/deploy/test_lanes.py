"""A scorer goes ahead of visitors, and every poll with news gets its turn."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext

import pytest
from django.db import connection, transaction
from django.http import HttpResponse

from config.gateway import application, right_of_way
from config.gateway.application import Gateway
from config.gateway.right_of_way import RightOfWay
from leagues.live import SEEN_HEADER
from tests.support.gateway import Exchange, run


@pytest.mark.parametrize(
    "scorer", [Exchange("/s", [b""]), Exchange("/s", headers={"Cookie": "sessionid=1"})]
)
def test_visitors_and_polls_cannot_take_a_scorers_thread(scorer):
    scored = threading.Event()

    def handler(environ, start_response):
        if environ["PATH_INFO"] == "/s":
            scored.set()
        return HttpResponse(status=200 if scored.wait(20) else 500)

    crowd = [Exchange("/", headers=h) for h in ({}, {SEEN_HEADER: ""}) for _ in range(20)]
    assert {each.status for each in run(Gateway(handler), *crowd, scorer)} == {200}


def test_polls_with_news_are_all_drawn_in_the_order_that_they_came(monkeypatch):
    monkeypatch.setattr(application, "_has_no_news", lambda environ: environ["PATH_INFO"] == "/0")
    monkeypatch.setattr("config.gateway.lanes.MOST_DRAWN_AT_ONCE", 1)
    drawn = []

    def handler(environ, start_response):
        drawn.append(environ["PATH_INFO"])
        return HttpResponse()

    polls = [Exchange(f"/{number}", headers={SEEN_HEADER: "old"}) for number in range(30)]
    assert [each.status for each in run(Gateway(handler), *polls)] == [204, *[200] * 29]
    assert drawn == [each.path for each in polls[1:]]


def test_a_poll_that_has_waited_too_long_is_not_drawn(monkeypatch):
    monkeypatch.setattr(application, "MOST_SECONDS_A_POLL_WAITS", -1)
    gateway = Gateway(lambda *_: HttpResponse())
    asked = Exchange("/", headers={SEEN_HEADER: ""}), Exchange("/")
    assert [each.status for each in run(gateway, *asked)] == [204, 200]


@pytest.fixture
def reader(transactional_db, monkeypatch):
    """`reader(way)` starts a query on another thread, which yields."""
    monkeypatch.setattr(right_of_way, "MOST_SECONDS_OF_WAY", 60)

    def read(way, within):
        with closing(connection), within(), way.yielded(), connection.cursor() as cursor:
            cursor.execute("SELECT 1")

    with ThreadPoolExecutor(1) as thread:
        yield lambda way, within=nullcontext: thread.submit(read, way, within)


def test_a_reader_waits_until_the_way_is_free(reader):
    way = RightOfWay()
    with way.taken():
        read = reader(way)
        time.sleep(0.2)
        assert not read.done()
    read.result(timeout=20)


def test_a_reader_never_waits_inside_a_transaction(reader):
    with (way := RightOfWay()).taken():
        assert reader(way, transaction.atomic).exception(timeout=20) is None


def test_a_stream_of_results_does_not_stop_the_readers(reader, monkeypatch):
    monkeypatch.setattr(right_of_way, "MOST_SECONDS_OF_WAY", 0.05)
    with (way := RightOfWay()).taken():
        assert reader(way).exception(timeout=20) is None
        monkeypatch.setattr(right_of_way, "MOST_SECONDS_OF_WAY", 60)
        with way.taken():
            assert reader(way).exception(timeout=20) is None
