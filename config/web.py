"""The web server that `serve` runs as a child."""

import sys
from importlib import import_module
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from config.gateway.application import MOST_CONNECTIONS
from config.processes import exit_with_parent


def allow_open_files(wanted: int) -> None:
    """Raise the limit on open files, often only 256. Each connection and upload takes one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def load_application() -> Any:
    exit_with_parent()
    # A poll needs the interpreter for a moment, and should not wait 5 ms a turn behind a page.
    sys.setswitchinterval(0.0005)
    return import_module("config.asgi").application


def run_web_server(host: str, port: int) -> None:
    allow_open_files(3 * MOST_CONNECTIONS)
    server = Granian(
        "config.asgi:application",
        address=host,
        port=port,
        interface=Interfaces.ASGINL,
        # With HTTP/2, one connection could hold hundreds of requests.
        http=HTTPModes.http1,
        # What each connection may hold of unfinished headers, and of an answer not yet read.
        http1_settings=HTTP1Settings(max_buffer_size=128 * 1024),
        websockets=False,
        backpressure=MOST_CONNECTIONS,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
    )
    server.serve(target_loader=load_application, wrap_loader=False)
