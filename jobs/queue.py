"""Declaring tasks, and putting jobs in line for them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import Conflict
from core.messages import Text
from jobs.broker import wake
from jobs.models import Job, JobQuerySet, Queue

# A woken worker empties the queue, so a few calls reach every idle worker.
MAX_WAKE_CALLS = 8

TASKS: dict[str, "Task"] = {}
_deferred: ContextVar[list[int] | None] = ContextVar("deferred", default=None)


@dataclass(frozen=True)
class Task:
    """A function of an `Attempt` and JSON arguments. It returns JSON, and is safe to run twice."""

    name: str
    queue: Queue
    title: Text
    function: Callable[..., Any]
    gives_way: bool = False

    def new_job(self, **fields: Any) -> Job:
        return Job(task=self.name, queue=self.queue, gives_way=self.gives_way, **fields)

    def enqueue(
        self, *, user: User | None = None, key: str = "", party: int = 0, **arguments: Any
    ) -> Job:
        """Make a job, or reuse the one with this key that is still waiting."""
        duplicates = self.jobs(key).filter(state=Job.State.WAITING)
        with transaction.atomic():
            # The update locks the job, so that it cannot start before our caller's changes commit.
            if key and duplicates.update(arguments=arguments):
                job = duplicates.latest("pk")
            else:
                job = self.new_job(key=key, user=user, party=party, arguments=arguments)
                job.save()
            announce([job])
        return job

    def jobs(self, key: str) -> JobQuerySet:
        return Job.objects.filter(task=self.name, key=key)

    def latest_job(self, key: str) -> Job | None:
        return self.jobs(key).order_by("pk").last()


def task(
    name: str, queue: Queue, title: Text, *, gives_way: bool = False
) -> Callable[[Callable[..., Any]], Task]:
    """Declare a task in an app's `tasks` module. Stored jobs use its name, and people its title.

    Work that any visitor or player can ask for `gives_way` to the work of organisers.
    """

    def register(function: Callable[..., Any]) -> Task:
        TASKS[name] = Task(name, queue, title, function, gives_way)
        return TASKS[name]

    return register


@transaction.atomic
def cancel(job: Job) -> None:
    """Cancel a job and its chunks. One that is running stops at its next report of progress."""
    # The parent comes first, which is the order in which a finishing chunk locks them.
    for jobs in (Job.objects.filter(pk=job.pk), Job.objects.filter(parent=job)):
        jobs.unfinished().update(state=Job.State.CANCELLED, finished_at=timezone.now())


@transaction.atomic
def retry(job: Job) -> None:
    """Put a failed job in line again, to start from the top."""
    afresh = {"attempts": 0, "done": 0, "total": 0, "note": "", "error": "", "traceback": ""}
    failed = Job.objects.filter(pk=job.pk, state=Job.State.FAILED)
    if not failed.update(state=Job.State.WAITING, finished_at=None, **afresh):
        raise Conflict(_("Only a job that has failed can be tried again."))
    job.chunks.only("pk").delete()
    announce([job])


def announce(jobs: Sequence[Job]) -> None:
    """Wake the workers for these waiting jobs, once the transaction commits."""
    deferred = _deferred.get()
    if deferred is not None:
        deferred.extend(job.pk for job in jobs)
        return
    for job in jobs[:MAX_WAKE_CALLS]:
        transaction.on_commit(partial(wake, job.queue))


@contextmanager
def defer_dispatch() -> Iterator[list[int]]:
    """Collect the ids of announced jobs, and wake no worker for them."""
    job_ids: list[int] = []
    token = _deferred.set(job_ids)
    try:
        yield job_ids
    finally:
        _deferred.reset(token)
