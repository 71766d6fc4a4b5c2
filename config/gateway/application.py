"""The ASGI application: receive a whole request, run Django on a thread, and send the answer."""

import asyncio
import time
from collections.abc import Callable
from contextlib import ExitStack, aclosing
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.db import Error as DatabaseFailure
from django.db import OperationalError, connection
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.limits import MAX_UPLOAD_BYTES, MEGABYTE
from config.gateway.capacity import PIECE_BYTES, AtCapacity, Capacity
from config.gateway.lanes import Lanes
from config.gateway.requests import (
    ASGIMessage,
    ClientGone,
    Environ,
    Receive,
    declared_length,
    discard_body,
    environ_of,
    most_bytes_for,
    pieces_of_body,
)
from config.gateway.responses import Send, send_stream, send_whole
from core.messages import Text
from core.middleware import PRIVATE, SAFE_METHODS
from core.outages import database_outage
from core.views import failure_response
from leagues.live import SEEN, is_current

# A browser holds up to six connections open, and one past this limit waits for another to close.
MOST_CONNECTIONS = 4096
MOST_DOWNLOADS = 256
# A page gives up after 20 seconds. Drawing for those that have would keep an overload going.
MOST_SECONDS_A_POLL_WAITS = 10
MOST_BYTES_ON_DISK = 2048 * MEGABYTE
# A file up to this size, as nearly every static file is, is sent like a page.
SMALL_FILE_BYTES = MEGABYTE // 2
REFUSED_UNREAD = (HTTPStatus.REQUEST_ENTITY_TOO_LARGE, HTTPStatus.SERVICE_UNAVAILABLE)


class Gateway:
    def __init__(self, handler: Callable[..., Any]) -> None:
        self._handler = handler
        self._lanes = Lanes()
        # A request may still wait for a thread when its connection has closed.
        self.requests = Capacity(2 * MOST_CONNECTIONS, _("Too many requests are waiting."))
        self.downloads = Capacity(MOST_DOWNLOADS, _("Too many downloads are under way."))
        self.disk = Capacity(MOST_BYTES_ON_DISK, _("Too many large files are on their way."))

    async def __call__(self, scope: ASGIMessage, receive: Receive, send: Send) -> None:
        environ = environ_of(scope)
        try:
            with self.requests.share() as take:
                take(1)
                response, content = await self._answer(environ, receive)
                if content is None:
                    await self._download(response, receive, send)
                    return
        except AtCapacity as error:
            response, content = _unavailable(environ, str(error))
        await send_whole(response, content, send)
        if response.status_code in REFUSED_UNREAD:
            await discard_body(receive)

    async def _answer(self, environ: Environ, receive: Receive) -> tuple[Any, bytes | None]:
        try:
            with ExitStack() as until_answered:
                if environ["REQUEST_METHOD"] not in SAFE_METHODS:
                    await self._receive_body(environ, receive, until_answered)
                elif environ.get(SEEN) and await self._lanes.checks.run(_has_no_news, environ):
                    return _nothing_new()
                lane = self._lanes.of(environ)
                if lane is self._lanes.polls:
                    return await lane.run(self._draw_poll, environ, time.monotonic())
                return await lane.run(self._run_django, environ)
        except (ClientGone, TimeoutError):
            return _incomplete()
        except (OSError, OperationalError) as error:
            if outage := database_outage(error):
                return _unavailable(environ, outage)
            raise

    async def _receive_body(self, environ: Environ, receive: Receive, kept: ExitStack) -> None:
        """Spool the body. One that is too large is left unread, for Django to refuse."""
        most: int | None = None

        async def is_allowed(length: int) -> bool:
            nonlocal most
            if length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and most is None:
                most = await self._lanes.accounts.run(most_bytes_for, environ)
            return most is None or length <= most

        if not await is_allowed(declared_length(environ)):
            return
        take_disk = kept.enter_context(self.disk.share())
        body = kept.enter_context(SpooledTemporaryFile(PIECE_BYTES))  # noqa: SIM115
        length = 0
        async with aclosing(pieces_of_body(receive)) as pieces:
            async for piece in pieces:
                length += len(piece)
                environ["CONTENT_LENGTH"] = str(length)
                if not await is_allowed(length):
                    return
                if length > PIECE_BYTES:
                    take_disk(len(piece))
                body.write(piece)
        body.seek(0)
        environ["wsgi.input"] = body

    def _draw_poll(self, environ: Environ, asked_at: float) -> tuple[Any, bytes | None]:
        is_late = time.monotonic() - asked_at > MOST_SECONDS_A_POLL_WAITS
        return _nothing_new() if is_late else self._run_django(environ)

    def _run_django(self, environ: Environ) -> tuple[Any, bytes | None]:
        """The response, and its content unless that is to be sent piece by piece."""
        response = self._handler(environ, lambda status, headers: None)
        if response.streaming and not _is_small(response):
            return response, None
        try:
            return response, b"".join(response)
        finally:
            response.close()

    async def _download(self, response: Any, receive: Receive, send: Send) -> None:
        try:
            with self.downloads.share() as take, self.disk.share() as take_disk:
                take(1)
                # It may be a temporary file. A backup is not, and may be larger than the limit.
                take_disk(min(int(response.get("Content-Length", 0)), MAX_UPLOAD_BYTES))
                await send_stream(response, self._lanes.downloads, receive, send)
        finally:
            await asyncio.shield(self._lanes.downloads.run(response.close))


def _nothing_new() -> tuple[HttpResponse, bytes]:
    return HttpResponse(status=204, headers={"Cache-Control": PRIVATE}), b""


def _has_no_news(environ: Environ) -> bool:
    """Check a poll before any middleware, as most of a hall's requests need no more."""
    try:
        return is_current(environ[SEEN])
    except DatabaseFailure:
        connection.close()  # The next check connects again, and Django answers this poll.
        return False


def _is_small(response: Any) -> bool:
    """Whether a stream can be sent whole. WhiteNoise's 304 is a stream of no length."""
    length = response.get("Content-Length")
    return int(length) <= SMALL_FILE_BYTES if length else response.status_code != 200


def _unavailable(environ: Environ, reason: Text) -> tuple[HttpResponse, bytes]:
    response = failure_response(WSGIRequest(environ), reason)
    response["Cache-Control"] = PRIVATE
    return response, response.content


def _incomplete() -> tuple[HttpResponse, bytes]:
    text = _("That did not arrive whole, so nothing was done. Please send it again.")
    headers = {"Cache-Control": PRIVATE, "Connection": "close"}
    response = HttpResponse(text, "text/plain; charset=utf-8", status=408, headers=headers)
    return response, response.content
