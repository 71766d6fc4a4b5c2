"""Sending a response as fast as its client reads it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import Any

from django.db import close_old_connections, connection

from config.gateway.capacity import PIECE_BYTES, SECONDS_FOR_A_PIECE
from config.gateway.lanes import Lane
from config.gateway.requests import ASGIMessage, Receive

Send = Callable[[ASGIMessage], Awaitable[None]]


async def send_whole(response: Any, content: bytes, send: Send) -> None:
    await send(_start(response))
    await send({"type": "http.response.body", "body": content})


async def send_stream(response: Any, lane: Lane, receive: Receive, send: Send) -> None:
    """Borrow a thread only to make the next piece, once the client has room for it.

    To return without the last message makes the server break the connection, so that a client
    never takes half a file for all of it.
    """
    chunks = iter(response)
    gone = asyncio.ensure_future(_disconnect(receive))
    try:
        await send(_start(response))
        await _send_more(b"", send)  # Or the headers would wait for the first piece.
        while content := await lane.run(_next_piece, chunks):
            for start in range(0, len(content), PIECE_BYTES):
                if gone.done() or not await _send_more(content[start : start + PIECE_BYTES], send):
                    return
        await send({"type": "http.response.body"})
    finally:
        gone.cancel()


def _start(response: Any) -> ASGIMessage:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [(n.encode("ascii"), v.encode("latin-1")) for n, v in [*response.items(), *cookies]]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}


async def _send_more(piece: bytes, send: Send) -> bool:
    """Send a piece, and say whether the client took it in time."""
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS_FOR_A_PIECE):
            await send({"type": "http.response.body", "body": piece, "more_body": True})
        return True
    return False


def _next_piece(chunks: Iterator[bytes]) -> bytes:
    """Join the next chunks into a piece, which is empty at the end.

    It never stops inside a transaction, which would then wait on a client.
    """
    close_old_connections()
    piece = bytearray()
    for chunk in chunks:
        piece += chunk
        if len(piece) >= PIECE_BYTES and not connection.in_atomic_block:
            break
    return bytes(piece)


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
