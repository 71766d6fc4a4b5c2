"""Claiming jobs and running them."""

import logging
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone

from core.errors import Refusal
from core.messages import Text
from core.messages import gettext as _
from core.outages import database_outage
from jobs.attempts import Attempt, Interrupted
from jobs.models import Job, JobQuerySet
from jobs.queue import TASKS, announce, cancel, defer_dispatch

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 6


def run_next(jobs: JobQuerySet) -> bool:
    """Run the one of these jobs whose turn it is, if one is waiting."""
    waiting = jobs.filter(state=Job.State.WAITING)
    while job := waiting.in_turn().first():
        claimed = waiting.filter(pk=job.pk, attempts=job.attempts).update(
            state=Job.State.RUNNING, attempts=job.attempts + 1, heartbeat_at=Now()
        )
        if claimed:
            if job.parent_id:
                Job.objects.filter(pk=job.parent_id).update(heartbeat_at=Now())
            job.refresh_from_db()
            _run(Attempt(job, partial(_let_pass, jobs) if job.gives_way else None))
            return True
    return False


def _let_pass(jobs: JobQuerySet) -> None:
    """Run the jobs that do not give way, while one that does stands still and loses nothing."""
    while run_next(jobs.filter(gives_way=False)):
        pass


def requeue_stale_jobs() -> None:
    """Put the jobs of dead workers back in line."""
    silent_since = Now() - settings.JOB_STALE_AFTER
    stale = Job.objects.filter(state=Job.State.RUNNING, heartbeat_at__lt=silent_since)
    if stale.exists():  # Looking first spares SQLite's one writer.
        stale.update(state=Job.State.WAITING)


@contextmanager
def run_jobs_inline() -> Iterator[None]:
    """Run the jobs that the block makes in this process, and return when they have finished."""
    with defer_dispatch() as job_ids:
        yield
        while ours := Job.objects.filter(Q(pk__in=job_ids) | Q(parent__in=job_ids)).unfinished():
            if not run_next(ours):  # A worker was quicker.
                requeue_stale_jobs()
                time.sleep(0.1)
    if failed := Job.objects.filter(pk__in=job_ids, state=Job.State.FAILED).first():
        raise Refusal(failed.error)


def _run(attempt: Attempt) -> None:
    try:
        if attempt.job.attempts > MAX_ATTEMPTS:
            raise Refusal(_("This job was given up, because its worker stopped on every attempt."))
        with attempt.heartbeat():
            result = TASKS[attempt.job.task].function(attempt, **attempt.job.arguments)
        _succeed(attempt, result)
    except Interrupted:
        pass
    except Refusal as refusal:
        _fail(attempt, refusal.full_text)
    except Exception as error:
        if database_outage(error):
            raise  # The job is not at fault. It falls silent, and so is tried again.
        logger.exception("%s failed", attempt.job)
        message = _("Something went wrong. The site's owner can see what.")
        _fail(attempt, message, traceback.format_exc())


@transaction.atomic
def _succeed(attempt: Attempt, result: Any) -> None:
    parent = _lock_parent(attempt.job)
    finished = attempt.update(state=Job.State.DONE, result=result, finished_at=timezone.now())
    if finished and parent:
        parent.done += 1
        if parent.done == parent.total:
            parent.state = Job.State.WAITING
            announce([parent])
        parent.save(update_fields=["done", "state"])


@transaction.atomic
def _fail(attempt: Attempt, error: Text, trace: str = "") -> None:
    parent = _lock_parent(attempt.job)
    outcome = {"state": Job.State.FAILED, "error": error, "traceback": trace}
    if attempt.update(**outcome, finished_at=timezone.now()) and parent:
        cancel(parent)
        Job.objects.filter(pk=parent.pk).update(**outcome)


def _lock_parent(job: Job) -> Job | None:
    if job.parent_id is None:
        return None
    return Job.objects.select_for_update().filter(pk=job.parent_id, state=Job.State.SPLIT).first()
