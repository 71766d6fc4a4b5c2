"""The web server that `serve` runs as a child: `python -m config.web HOST PORT`."""

import multiprocessing
import sys
from importlib import import_module
from typing import Any

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from config.processes import exit_after, exit_with_supervisor


def load_application() -> Any:
    if parent := multiprocessing.parent_process():
        exit_after(parent.join)
    return import_module("config.wsgi").application


def main(host: str, port: str) -> None:
    exit_with_supervisor()
    server = Granian(
        "config.wsgi:application",
        address=host,
        port=int(port),
        interface=Interfaces.WSGI,
        blocking_threads=8,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
    )
    server.serve(target_loader=load_application, wrap_loader=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
