"""Threads beside each worker, which recover from lost messages and dead workers, and tidy up."""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.conf import settings
from django.db import close_old_connections
from django.db.models.functions import Now

from core.hooks import every_second, housekeeping
from core.outages import database_outage
from jobs import broker
from jobs.models import Queue, Worker
from jobs.runner import requeue_stale_jobs
from jobs.tasks import work

logger = logging.getLogger(__name__)

SECONDS_BEFORE_HOUSEKEEPING = 60
SECONDS_BETWEEN_HOUSEKEEPING = 600


@contextmanager
def maintenance_threads(queue: str) -> Iterator[None]:
    """Start the threads, and list this process as a worker until the block ends."""
    identity: dict[str, Any] = {"host": socket.gethostname(), "pid": os.getpid(), "queue": queue}

    def record_worker() -> None:
        Worker.objects.update_or_create(**identity, defaults={"seen_at": Now()})

    _repeat(record_worker, every=Worker.SILENT_AFTER.total_seconds() / 3)
    often = settings.JOB_STALE_AFTER.total_seconds() / 5
    _repeat(requeue_stale_jobs, every=often)
    # Not by another message: the broker may be down, or Celery's connection to it stuck.
    _repeat(partial(work, queue), every=often)
    _repeat(
        partial(_clean_up, queue), SECONDS_BETWEEN_HOUSEKEEPING, after=SECONDS_BEFORE_HOUSEKEEPING
    )
    if queue == Queue.LONG:
        _repeat(partial(every_second.send, None), every=1)
    try:
        yield
    finally:
        Worker.objects.filter(**identity).delete()


def _clean_up(queue: str) -> None:
    if queue == Queue.LONG:
        housekeeping.send_robust(sender=None)
    broker.delete_delivered_messages()


def _repeat(action: Callable[[], object], every: float, after: float = 0) -> None:
    def loop() -> None:
        time.sleep(after)
        while True:
            try:
                close_old_connections()
                action()
            except Exception as error:
                outage = database_outage(error)
                logger.error(
                    outage or "Maintenance failed, and will be tried again", exc_info=not outage
                )
            time.sleep(every)

    threading.Thread(target=loop, daemon=True).start()
