"""A client of the ASGI layer, whose every step a test decides."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

STALL = object()


@dataclass
class Exchange:
    """A client that sends these parts of a body, and reads so many messages of the answer."""

    path: str
    parts: list | None = None
    headers: dict = field(default_factory=dict)
    reads: float = float("inf")
    hangs_up: bool = False
    answer: list = field(default_factory=list)
    unread_when_answered: int = 0

    @property
    def status(self):
        return self.answer[0]["status"]

    @property
    def content(self):
        return b"".join(message.get("body", b"") for message in self.answer)

    @property
    def is_whole(self):
        return not self.answer[-1].get("more_body")

    async def run(self, gateway):
        scope = {
            "method": "GET" if self.parts is None else "POST",
            "raw_path": self.path.encode(),
            "query_string": b"",
            "headers": [(k.lower().encode(), v.encode()) for k, v in self.headers.items()],
            "http_version": "1.1",
            "scheme": "http",
            **dict.fromkeys(["client", "server"], ("127.0.0.1", 80)),
        }
        await gateway(scope, self.receive, self.send)
        return self

    async def receive(self):
        if self.parts and self.parts[0] is not STALL:
            return {
                "type": "http.request",
                "body": self.parts.pop(0),
                "more_body": bool(self.parts),
            }
        return {"type": "http.disconnect"} if self.hangs_up else await asyncio.Future()

    async def send(self, message):
        if len(self.answer) >= self.reads:
            await asyncio.Future()
        self.answer.append(message)
        self.unread_when_answered = len(self.parts or [])


def run(gateway, *exchanges):
    """On a thread of its own, since Playwright may have a loop running on this one."""

    async def together():
        return await asyncio.gather(*(exchange.run(gateway) for exchange in exchanges))

    with ThreadPoolExecutor(1) as thread:
        done = thread.submit(asyncio.run, together()).result()
    assert (gateway.requests.used, gateway.downloads.used, gateway.disk.used) == (0, 0, 0)
    return done if len(done) > 1 else done[0]
