"""Child processes that are restarted when they die, and never outlive their supervisor."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

SUPERVISED = "TILTYARD_SUPERVISED"
GRACE_SECONDS = 2


def worker_arguments(queue: str) -> list[str]:
    return ["config.cli", "worker", "--queue", queue]


def supervise(modules: Sequence[Sequence[str]]) -> None:
    """Keep `python -m MODULE...` running for each entry, until Ctrl-C or SIGTERM."""
    stopping = threading.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: stopping.set())
    children = [_start(module) for module in modules]
    try:
        while not stopping.wait(1):
            for index, child in enumerate(children):
                if child.poll() is not None:
                    print(f"Restarting {' '.join(modules[index])}.", file=sys.stderr)
                    children[index] = _start(modules[index])
    finally:
        _stop(children)


def exit_with_supervisor() -> None:
    """The supervisor holds our standard input open, so it ends even on `kill -9`."""
    if SUPERVISED in os.environ:
        exit_after(lambda: os.read(0, 1))


def exit_after(wait: Callable[[], object]) -> None:
    def wait_then_exit() -> None:
        wait()
        os._exit(0)

    threading.Thread(target=wait_then_exit, daemon=True).start()


def _start(module: Sequence[str]) -> subprocess.Popen[bytes]:
    code_root = Path(__file__).resolve().parents[1]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", *module],
        env=os.environ | {SUPERVISED: "1", "PYTHONPATH": str(code_root)},
        stdin=subprocess.PIPE,
        start_new_session=True,  # Ctrl-C reaches the supervisor alone, which stops the rest.
    )


def _stop(children: Sequence[subprocess.Popen[bytes]]) -> None:
    for child in children:
        child.terminate()
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.wait(GRACE_SECONDS)
        child.kill()
        child.wait()
