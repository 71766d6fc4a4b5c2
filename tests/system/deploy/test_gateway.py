"""The limits that the ASGI layer keeps, with a client whose every step the test decides."""

import errno
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection, connections
from django.http import StreamingHttpResponse
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from accounts.limits import MEGABYTE
from config.gateway import lanes, requests, responses
from config.gateway.application import Gateway
from config.gateway.capacity import PIECE_BYTES
from core.read_transactions import read_transaction
from tests.support.gateway import STALL, Exchange, run

PIECE = b"x" * PIECE_BYTES


@pytest.fixture
def make_gateway(transactional_db, monkeypatch):
    """Its threads share one pool, so that their database connection can be closed."""
    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr(lanes, "ThreadPoolExecutor", lambda *_: thread)
        yield Gateway
        thread.submit(connections.close_all)


@pytest.fixture
def site(make_gateway):
    return make_gateway(WSGIHandler())


@pytest.fixture
def streaming(make_gateway):
    return lambda chunks: make_gateway(lambda *_: StreamingHttpResponse(chunks()))


@pytest.fixture
def impatient(monkeypatch):
    for module in (requests, responses):
        monkeypatch.setattr(module, "SECONDS_FOR_A_PIECE", 0.05)


@pytest.fixture
def upload(signed_in, organiser):
    """`upload(content)` sends a sheet in pieces, with no length declared."""
    csrf, session = "x" * 32, signed_in(organiser).cookies["sessionid"].value

    def make(content, *, session=session):
        form = {"csrfmiddlewaretoken": csrf, "kind": "results"}
        body = encode_multipart(BOUNDARY, form | {"file": SimpleUploadedFile("a.csv", content)})
        parts = [body[at : at + PIECE_BYTES] for at in range(0, len(body), PIECE_BYTES)]
        cookies = f"sessionid={session}; csrftoken={csrf}"
        headers = {"Content-Type": MULTIPART_CONTENT, "Cookie": cookies}
        return Exchange("/l/club/import/", parts, headers)

    return make


def test_only_an_account_may_send_a_large_file(site, upload, league):
    content = b"winner,loser\n" + b"Ana,Ben\n" * (MEGABYTE // 2)
    visitors = run(site, upload(content, session=""))
    assert visitors.status == 413
    assert visitors.unread_when_answered
    assert run(site, upload(content)).status == 302
    assert league.uploads.get().read() == content


def test_a_body_that_is_declared_too_large_is_refused_unread(site, upload):
    exchange = upload(b"unread")
    exchange.headers["Content-Length"] = str(257 * MEGABYTE)
    assert (run(site, exchange).status, exchange.unread_when_answered) == (413, 1)
    assert b"The limit is 256 MB" in exchange.content


@pytest.mark.parametrize("hangs_up", [False, True])
def test_half_a_body_never_reaches_a_view(site, upload, league, impatient, hangs_up):
    exchange = upload(b"winner,loser\n" + b"Ana,Ben\n" * 30_000)
    exchange.parts[-1], exchange.hangs_up = STALL, hangs_up
    assert run(site, exchange).status == 408
    assert not league.uploads.exists()


def test_uploads_past_the_limit_of_the_disk_wait_and_forms_do_not(site, upload, impatient):
    site.disk.most = 2 * PIECE_BYTES
    stalled = Exchange("/api/v1/leagues", [PIECE, PIECE, PIECE, STALL])
    large, small = (Exchange("/api/v1/leagues", parts) for parts in ([PIECE, PIECE], [b"{}"]))
    assert [each.status for each in run(site, stalled, large, small)] == [408, 503, 401]
    assert (b"Retry-After", b"5") in large.answer[0]["headers"]


def test_an_upload_to_a_full_disk_is_told_so(site, upload, monkeypatch):
    def fail(self):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(SpooledTemporaryFile, "rollover", fail)
    assert run(site, upload(2 * PIECE)).status == 503


@pytest.mark.parametrize("hangs_up", [False, True])
def test_a_download_is_made_only_as_it_is_read(streaming, impatient, hangs_up):
    def chunks():
        while True:
            made.append(PIECE)
            yield PIECE

    made, exchange = [], Exchange("/", hangs_up=True) if hangs_up else Exchange("/", reads=5)
    assert not run(streaming(chunks), exchange).is_whole
    assert len(made) <= 4


def test_a_download_never_waits_for_its_client_inside_a_transaction(streaming, impatient):
    def chunks():
        databases.append(connections[connection.alias])
        with read_transaction():
            yield from [PIECE] * 3

    async def send(message):
        seen.extend(database.in_atomic_block for database in databases)

    databases, seen, exchange = [], [], Exchange("/")
    exchange.send = send
    run(streaming(chunks), exchange)
    assert set(seen) == {False}


def test_a_download_past_the_limit_is_told_to_wait(streaming, impatient):
    gateway = streaming(lambda: [PIECE, b"end"])
    gateway.downloads.most = 1
    stalled, next_one = run(gateway, Exchange("/", reads=2), Exchange("/"))
    assert (stalled.status, next_one.status) == (200, 503)
    later = run(gateway, Exchange("/"))
    assert (later.content, later.is_whole) == (PIECE + b"end", True)


def test_static_files_are_served_when_no_download_can_be(site):
    site.downloads.most = 0
    fresh = run(site, Exchange("/static/css/base.css"))
    tag = dict(fresh.answer[0]["headers"])[b"ETag"].decode()
    again = run(site, Exchange("/static/css/base.css", headers={"If-None-Match": tag}))
    assert (fresh.status, bool(fresh.content), again.status) == (200, True, 304)
