"""A Celery worker for one queue."""

import os
import signal
import sys

from config.celery import app
from config.processes import Child
from core.hooks import warming_up
from jobs.maintenance import maintenance_threads
from jobs.models import Queue

WORKERS = [
    Child(f"the {queue} worker", "config.workers.run_worker", (queue,)) for queue in Queue.values
]
# One job at a time, and none of the chatter between workers that needs a broker with fanout.
CELERY_OPTIONS = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]


def run_worker(queue: str) -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # They would load every page, and a worker shows none.
    warming_up.send(sender=None)
    # So that the worker signs off, even if it is stopped before Celery has set its own handler.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with maintenance_threads(queue):
        app.worker_main(["--quiet", "worker", f"--queues={queue}", *CELERY_OPTIONS])
