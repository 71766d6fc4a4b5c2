from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from core.fields import MessageField
from core.messages import MessageDecoder, MessageEncoder


class Queue(models.TextChoices):
    """A line of jobs with its own workers, so that a correction never waits behind a simulation."""

    QUICK = "quick", pgettext_lazy("queue", "Quick")
    LONG = "long", pgettext_lazy("queue", "Long")


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> "JobQuerySet":
        return self.filter(state__in=Job.UNFINISHED)

    def in_turn(self) -> "JobQuerySet":
        """Order jobs as workers take them.

        Those that give way come last. Whole jobs go before chunks, and split jobs take turns, a
        chunk at a time. So do parties. A heartbeat is when a job last had a turn.
        """
        begun = Job.objects.filter(party=OuterRef("party"), heartbeat_at__isnull=False)
        last_turn = Subquery(begun.order_by("-heartbeat_at").values("heartbeat_at")[:1])
        own_turn = F("parent__heartbeat_at").asc(nulls_first=True)
        return self.order_by("gives_way", own_turn, last_turn.asc(nulls_first=True), "pk")


class Job(models.Model):
    """Work for a worker. This row is the truth; the broker only wakes a worker to look at it."""

    class State(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("job", "Waiting")
        RUNNING = "running", pgettext_lazy("job", "Running")
        SPLIT = "split", pgettext_lazy("job", "Running in chunks")
        DONE = "done", pgettext_lazy("job", "Done")
        FAILED = "failed", pgettext_lazy("job", "Failed")
        CANCELLED = "cancelled", pgettext_lazy("job", "Cancelled")

    UNFINISHED = (State.WAITING, State.RUNNING, State.SPLIT)

    task = models.CharField(_("task"), max_length=200)
    arguments = models.JSONField(_("arguments"), default=dict)
    key = models.CharField(
        _("key"),
        max_length=100,
        blank=True,
        help_text=_("Waiting jobs of one task and key are merged."),
    )
    queue = models.CharField(_("queue"), max_length=10, choices=Queue)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="jobs",
        verbose_name=_("user"),
    )
    parent = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="chunks",
        verbose_name=pgettext_lazy("job", "parent"),
    )

    gives_way = models.BooleanField(
        _("gives way"), default=False, help_text=_("It waits for any job that does not.")
    )
    party = models.PositiveBigIntegerField(
        _("party"), default=0, help_text=_("Whom it is for, such as a league. Parties take turns.")
    )

    state = models.CharField(_("state"), max_length=10, choices=State, default=State.WAITING)
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    done = models.PositiveBigIntegerField(pgettext_lazy("progress", "done"), default=0)
    total = models.PositiveBigIntegerField(_("total"), default=0)
    note = MessageField(_("note"), blank=True)
    result = models.JSONField(
        pgettext_lazy("job", "result"),
        null=True,
        blank=True,
        encoder=MessageEncoder,
        decoder=MessageDecoder,
    )
    error = MessageField(_("error"), blank=True, help_text=_("What the person who asked is told."))
    traceback = models.TextField(_("traceback"), blank=True)

    created_at = models.DateTimeField(_("created at"), default=timezone.now)
    # By the database's clock, because the clocks of several hosts may disagree.
    heartbeat_at = models.DateTimeField(_("heartbeat at"), null=True, blank=True)
    finished_at = models.DateTimeField(_("finished at"), null=True, blank=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        verbose_name = _("job")
        verbose_name_plural = _("jobs")
        indexes = [
            models.Index(fields=["state", "queue"]),
            models.Index(fields=["task", "key"]),
            models.Index(fields=["party", "heartbeat_at"]),
        ]

    def __str__(self) -> str:
        return f"{self.task} #{self.pk}"

    @property
    def is_finished(self) -> bool:
        return self.state not in self.UNFINISHED

    @property
    def share_done(self) -> float:
        return self.done / self.total if self.total else 0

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
        return _("%(host)s, process %(pid)d") % {"host": self.host, "pid": self.pid}
