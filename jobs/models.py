from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.functions import Now
from django.utils import timezone


class Queue(models.TextChoices):
    """Each queue has its own workers, so that a correction never waits behind a simulation."""

    QUICK = "quick"
    LONG = "long"


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> "JobQuerySet":
        return self.filter(state__in=Job.UNFINISHED)


class Job(models.Model):
    """Work for a worker. This row is the truth; the broker only wakes a worker to look at it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        SPLIT = "split", "Running in chunks"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    UNFINISHED = (State.WAITING, State.RUNNING, State.SPLIT)

    task = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict)
    key = models.CharField(
        max_length=100, blank=True, help_text="Waiting jobs of one task and key are merged."
    )
    queue = models.CharField(max_length=10, choices=Queue)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="jobs"
    )
    parent = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="chunks")

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    note = models.CharField(max_length=200, blank=True)
    result = models.JSONField(null=True, blank=True)
    error = models.TextField(blank=True, help_text="What the person who asked is told.")
    traceback = models.TextField(blank=True)

    created_at = models.DateTimeField(default=timezone.now)
    # By the database's clock, because the clocks of several hosts may disagree.
    heartbeat_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["state", "queue"]), models.Index(fields=["task", "key"])]

    def __str__(self) -> str:
        return f"{self.task} #{self.pk}"

    @property
    def is_finished(self) -> bool:
        return self.state not in self.UNFINISHED

    def chunk_results(self, *keys: str) -> list[Any]:
        """What the chunks that are done have returned, in their order, or its part under `keys`."""
        done = self.chunks.filter(state=self.State.DONE).order_by("pk")
        return list(done.values_list("__".join(["result", *keys]), flat=True))


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> "WorkerQuerySet":
        return self.filter(seen_at__gte=Now() - Worker.SILENT_AFTER)


class Worker(models.Model):
    """A worker process, listed for the site's owner for as long as it keeps reporting."""

    SILENT_AFTER = timedelta(seconds=30)

    host = models.CharField(max_length=255)
    pid = models.PositiveBigIntegerField()
    queue = models.CharField(max_length=10, choices=Queue)
    seen_at = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["host", "pid", "queue"], name="one_row_a_worker")
        ]

    def __str__(self) -> str:
        return f"{self.host}, process {self.pid}"
