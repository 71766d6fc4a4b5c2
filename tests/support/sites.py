"""A whole site as `serve` runs it: on data of its own, or as one host of the test's database."""

import json
import os
import re
import subprocess
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path

import pytest

from tests.support.processes import MANAGE, database_url, free_port, manage, wait_for

UNSET = dict.fromkeys(
    [
        "DATABASE_URL",
        "DJANGO_ALLOW_ASYNC_UNSAFE",
        "REDIS_URL",
        "TILTYARD_SECRET_KEY",
        "TILTYARD_URL",
    ],
    "",
)


@dataclass
class Answer:
    status: int
    headers: HTTPMessage
    text: str

    def json(self):
        return json.loads(self.text)


@dataclass
class RunningSite:
    process: subprocess.Popen
    port: int
    log: Path
    environment: dict
    command: Sequence = tuple(MANAGE)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def setup_link(self):
        return re.search(r"http\S+/setup/\S+", self.log.read_text())[0]

    def run(self, *arguments):
        return manage(
            *arguments, environment=self.environment, command=self.command, cwd=self.log.parent
        )

    def request(self, method, path, body=None, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode())

    def api(self, token, method, path, body=None, key=None):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        once = {"Idempotency-Key": key} if key else {}
        return self.request(method, f"/api/v1{path}", body and json.dumps(body), headers | once)

    def is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(OSError):
            return self.request("GET", "/healthz").status == 200
        return False


@pytest.fixture
def serve(spawn, tmp_path):
    """`serve()` starts a site on a fresh data directory, and again on the same one."""

    def start(command=MANAGE, *, wait=True, **environment):
        port = free_port()
        log = tmp_path / f"{port}.log"
        environment = UNSET | {"TILTYARD_DATA": str(tmp_path / "data")} | environment
        with log.open("w") as output:
            arguments = [*command, "serve", "--port", str(port)]
            process = spawn(arguments, environment, stdout=output, stderr=output, cwd=tmp_path)
        site = RunningSite(process, port, log, environment, command)
        if wait:
            wait_for(site.is_up, seconds=300)
        return site

    return start


@pytest.fixture
def host(transactional_db, serve, tmp_path):
    """`host("north")` serves the test's database and broker, from a directory of its own."""

    def start(name="host", **options):
        shared = {
            "DATABASE_URL": database_url(),
            "REDIS_URL": os.environ.get("REDIS_URL", ""),
            "TILTYARD_DATA": str(tmp_path / name),
            "TILTYARD_JOB_STALE_SECONDS": "3",
        }
        return serve(**shared | options)

    return start
