"""A web server on loopback that stands in for a webhook's receiver or a chat service."""

import json
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_network
from typing import NamedTuple

import pytest
import standardwebhooks
from django.utils import timezone

from notifications.courier import send_due
from notifications.models import Channel, Delivery

HANG, DRIP = "hang", "drip"


class Received(NamedTuple):
    path: str
    headers: dict[str, str]
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    def verified(self, secret):
        return standardwebhooks.Webhook(secret).verify(self.body, self.headers)


class Receiver(ThreadingHTTPServer):
    """Gives its `answers` in turn, each a status with any headers and JSON, and then 200."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.received, self.answers, self.closing = [], deque(), threading.Event()
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}/hook?key=hush"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def answer(self, status, headers=None, body=None):
        self.answers.append((status, headers or {}, body))

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Say nothing of a sender that has hung up."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, sent = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        status, headers, body = server.answers.popleft() if server.answers else (200, {}, None)
        server.received.append(Received(self.path, dict(self.headers), sent))
        if status == HANG:
            server.closing.wait()
            return
        while status == DRIP and not server.closing.wait(0.05):
            self.wfile.write(b"H")
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def new_receiver(settings):
    """`new_receiver()` starts one, and lets this process reach it."""
    settings.OUTBOUND_NETWORKS, started = [ip_network("127.0.0.1/32")], []

    def start(tls=None):
        started.append(Receiver(tls))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def receiver(new_receiver):
    return new_receiver()


def deliver_all():
    """Give each waiting message one more try, without waiting for any pause."""
    Delivery.objects.update(due_at=timezone.now())
    for _ in Delivery.objects.filter(state="waiting"):
        Channel.objects.update(free_at=timezone.now())
        send_due()
