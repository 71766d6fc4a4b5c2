"""A mail server on loopback."""

from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller

from tests.support.processes import free_port


@pytest.fixture
def mail_server():
    messages = []

    async def keep(server, session, envelope):
        messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    server = Controller(SimpleNamespace(handle_DATA=keep), "127.0.0.1", free_port())
    server.start()
    yield SimpleNamespace(
        url=f"smtp://127.0.0.1:{server.port}", port=server.port, messages=messages
    )
    server.stop()
