"""The web server that `serve` runs as a child."""

import sys
from importlib import import_module
from typing import Any

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from config.processes import exit_with_parent

# A browser holds up to six connections open, and one past this limit waits for another to close.
MOST_CONNECTIONS = 4096


def allow_open_files(wanted: int) -> None:
    """Each connection is an open file, and a shell often starts with room for 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def load_application() -> Any:
    exit_with_parent()
    # A poll needs the interpreter for a moment, and should not wait 5 ms a turn behind a page.
    sys.setswitchinterval(0.0005)
    return import_module("config.wsgi").application


def run_web_server(host: str, port: int) -> None:
    allow_open_files(2 * MOST_CONNECTIONS)
    server = Granian(
        "config.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        blocking_threads=8,
        backpressure=MOST_CONNECTIONS,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
    )
    server.serve(target_loader=load_application, wrap_loader=False)
