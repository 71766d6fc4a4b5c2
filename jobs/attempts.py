"""One attempt at a job, as its task sees it."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models.functions import Now

from core.messages import Text
from jobs.models import Job
from jobs.queue import Task, announce

SECONDS_BETWEEN_REPORTS = 0.25


class Progress(Protocol):
    """How a service reports its progress, whether to a job's page or to a terminal."""

    def __call__(self, done: int, total: int, note: Text = "") -> None: ...


def no_progress(done: int, total: int, note: Text = "") -> None:
    """The `Progress` of work that nobody is watching."""


class Interrupted(Exception):
    """This attempt has no more to do: the job was cancelled, taken over, or split into chunks."""


class Attempt:
    """What a task can do with its job. A task that gives way reports outside any transaction."""

    def __init__(self, job: Job, give_way: Callable[[], None] | None = None) -> None:
        self.job, self._give_way = job, give_way
        self._next_report = 0.0

    def progress(self, done: int, total: int, note: Text = "") -> None:
        """Report as often as is convenient. Raises `Interrupted` once the job is cancelled."""
        if done < total and time.monotonic() < self._next_report:
            return
        self._next_report = time.monotonic() + SECONDS_BETWEEN_REPORTS
        if not self.update(done=done, total=total, note=note):
            raise Interrupted
        if self._give_way:
            self._give_way()

    def gather(self, task: Task, chunks: Sequence[dict[str, Any]]) -> list[Any]:
        """Run `task` on each set of arguments, on any workers, and return the results in order.

        The calling task stops here and frees its worker. When the last chunk is done, it is run
        again from the top, and this call returns.
        """
        if not chunks or self.job.chunks.exists():
            return self.job.chunk_results()
        with transaction.atomic():
            if self.update(state=Job.State.SPLIT, done=0, total=len(chunks)):
                family = {"parent": self.job, "party": self.job.party}
                jobs = [task.new_job(arguments=arguments, **family) for arguments in chunks]
                announce(Job.objects.bulk_create(jobs))
        raise Interrupted

    def update(self, **fields: Any) -> bool:
        """Write to the job's row, unless it is no longer this attempt's.

        A job that was given up for dead is still ours until another worker has claimed it.
        """
        ours = Job.objects.filter(
            pk=self.job.pk,
            attempts=self.job.attempts,
            state__in=[Job.State.RUNNING, Job.State.WAITING],
        )
        alive = {"state": Job.State.RUNNING, "heartbeat_at": Now()}
        return bool(ours.update(**alive | fields))

    @contextmanager
    def heartbeat(self) -> Iterator[None]:
        finished = threading.Event()

        def beat() -> None:
            running = Job.objects.filter(pk=self.job.pk, attempts=self.job.attempts)
            while not finished.wait(settings.JOB_STALE_AFTER.total_seconds() / 5):
                try:
                    running.update(heartbeat_at=Now())
                except DatabaseError:  # An outage delays the beat, and the next one reconnects.
                    connection.close()
            connection.close()

        # Inside a transaction, no other connection can see the job, or take it for dead.
        if not connection.in_atomic_block:
            threading.Thread(target=beat, daemon=True).start()
        try:
            yield
        finally:
            finished.set()
