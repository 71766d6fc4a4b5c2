"""A real site on loopback, and the people who use it. It needs `benchmarks.site`."""

import gzip
import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from html import unescape
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from django.contrib.auth.models import User

from accounts.models import Token
from jobs.models import Job
from leagues.live import SEEN_HEADER
from tests.support.processes import MANAGE, free_port, kill, wait_for
from tests.support.sites import RunningSite
from tournaments.models import Tournament

SECONDS_BETWEEN_POLLS = 3
VERSION = re.compile(r'data-live="([^"]+)"')
# The panel of what the next match is worth, which polls on its own until a worker has answered.
AWAITED = re.compile(r'id="stakes"[^>]*hx-get="([^"]+)"')


@contextmanager
def serving() -> Iterator[RunningSite]:
    port, log = free_port(), Path(os.environ["TILTYARD_DATA"], "serve.log")
    with log.open("w") as output:
        command = [*MANAGE, "serve", "--port", str(port)]
        site = RunningSite(subprocess.Popen(command, stdout=output, stderr=output), port, log, {})
    try:
        wait_for(site.is_up, seconds=300)
        yield site
    finally:
        kill(site.process)


def wait_for_jobs() -> None:
    wait_for(lambda: not Job.objects.unfinished().exists(), seconds=600)


class Scorer:
    def __init__(self, site: RunningSite) -> None:
        self.site = site
        account = User.objects.create_superuser(f"scorer-{User.objects.count()}")
        self.token = Token.issue(account, "Benchmark")

    def enter_result(self, cup: Tournament) -> float:
        fixture = cup.fixtures.filter(state="ready").earliest("number")
        return self.send("PUT", f"/fixtures/{fixture.pk}/result", {"scores": [2, 1]})

    def send(self, method: str, path: str, body: object) -> float:
        """Return the seconds that the site took."""
        start = time.perf_counter()
        answer = self.site.api(self.token, method, path, body)
        if answer.status >= 300:
            raise RuntimeError(answer.text)
        return time.perf_counter() - start


@dataclass
class Phone:
    """An open page, which polls as a browser does."""

    path: str
    cookie: str = ""
    seen: str = ""
    awaited: str = ""
    errors: int = 0
    waits: list[float] = field(default_factory=list)
    # When each poll that brought a new page was sent, and when it was answered.
    refreshes: list[tuple[float, float]] = field(default_factory=list)

    def open(self, site: RunningSite) -> None:
        self._read(site.request("GET", self.path, headers={"Cookie": self.cookie}).text)

    def watch(self, port: int, polls: int, delay: float) -> None:
        time.sleep(delay)
        with closing(HTTPConnection("127.0.0.1", port, timeout=20)) as line:
            for _ in range(polls):
                start = time.perf_counter()
                try:
                    self._poll(line, start)
                except (OSError, HTTPException):
                    self.errors += 1
                    line.close()
                time.sleep(max(0, start + SECONDS_BETWEEN_POLLS - time.perf_counter()))

    def _poll(self, line: HTTPConnection, start: float) -> None:
        page = self._get(line, self.path, self.seen)
        self.waits.append(time.perf_counter() - start)
        if page:
            self.refreshes.append((start, time.perf_counter()))
            self._read(page)
        elif self.awaited and not AWAITED.search(self._get(line, self.awaited, "")):
            self.awaited = ""

    def _get(self, line: HTTPConnection, path: str, seen: str) -> str:
        asked = {"HX-Request": "true", "Accept-Encoding": "gzip", "Cookie": self.cookie}
        line.request("GET", path, headers={SEEN_HEADER: seen, **asked})
        response = line.getresponse()
        content = response.read()
        self.errors += response.status not in (200, 204)
        is_packed = response.getheader("Content-Encoding") == "gzip"
        return (gzip.decompress(content) if is_packed else content).decode()

    def _read(self, page: str) -> None:
        self.seen = found[1] if (found := VERSION.search(page)) else self.seen
        self.awaited = unescape(found[1]) if (found := AWAITED.search(page)) else ""
