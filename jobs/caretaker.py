"""A thread in each worker that recovers from lost messages and dead workers."""

import logging
import threading
import time

from django.conf import settings
from django.db import close_old_connections

from core.signals import housekeeping
from jobs.models import Job, Queue
from jobs.queue import wake
from jobs.runner import requeue_stale_jobs

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_HOUSEKEEPING = 600


def start_caretaker(queue: str) -> None:
    threading.Thread(target=_keep_watch, args=[queue], daemon=True).start()


def _keep_watch(queue: str) -> None:
    next_housekeeping = time.monotonic()
    while True:
        time.sleep(settings.JOB_STALE_AFTER.total_seconds() / 5)
        try:
            close_old_connections()
            requeue_stale_jobs()
            if Job.objects.filter(queue=queue, state=Job.State.WAITING).exists():
                wake(queue)
            if queue == Queue.LONG and time.monotonic() >= next_housekeeping:
                next_housekeeping = time.monotonic() + SECONDS_BETWEEN_HOUSEKEEPING
                housekeeping.send_robust(sender=None)
        except Exception:
            logger.exception("The caretaker will try again")
