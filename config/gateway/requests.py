"""Receiving a whole request, in the form that Django's synchronous handler takes."""

import asyncio
import sys
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from importlib import import_module
from io import BytesIO
from typing import Any
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections

from accounts.authentication import sender_of
from accounts.limits import most_bytes
from config.gateway.capacity import PIECE_BYTES, SECONDS_FOR_A_PIECE

ASGIMessage = dict[str, Any]
Environ = dict[str, Any]
Receive = Callable[[], Awaitable[ASGIMessage]]

UNPREFIXED = {"HTTP_CONTENT_LENGTH": "CONTENT_LENGTH", "HTTP_CONTENT_TYPE": "CONTENT_TYPE"}


class ClientGone(Exception):
    """The connection closed before the whole body had come."""


def environ_of(scope: ASGIMessage) -> Environ:
    """The WSGI environment of a request, with an empty body."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        # X_Forwarded_For would pass for X-Forwarded-For, which only the proxy may set.
        if b"_" not in name:
            key = "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
            key, text = UNPREFIXED.get(key, key), value.decode("latin-1")
            separator = "; " if key == "HTTP_COOKIE" else ","
            environ[key] = environ[key] + separator + text if key in environ else text
    return environ


def declared_length(environ: Environ) -> int:
    """Read the Content-Length, which is 0 for a chunked body."""
    length = environ.get("CONTENT_LENGTH", "")
    return int(length) if length.isdecimal() else 0


async def pieces_of_body(receive: Receive) -> AsyncGenerator[bytes, None]:
    """Yield the body in pieces. Raises `TimeoutError` if the client stalls or only trickles."""
    more = True
    while more:
        piece = bytearray()
        async with asyncio.timeout(SECONDS_FOR_A_PIECE):
            while more and len(piece) < PIECE_BYTES:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ClientGone
                piece += message.get("body", b"")
                more = message.get("more_body", False)
        yield bytes(piece)


async def discard_body(receive: Receive) -> None:
    """Read and drop the body, since a browser shows no answer until it has sent everything."""
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS_FOR_A_PIECE):
            while (await receive()).get("more_body"):
                pass


def most_bytes_for(environ: Environ) -> int:
    """How large a body this sender may send, judged from the headers. It asks the database."""
    close_old_connections()
    request = WSGIRequest(environ.copy())
    store = import_module(settings.SESSION_ENGINE).SessionStore
    request.session = store(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    request.user = get_user(request)
    return most_bytes(request, sender_of(request))
