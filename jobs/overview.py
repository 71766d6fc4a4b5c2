"""The state of each queue, for the site's owner."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Min, Q
from django.utils.translation import gettext_lazy as _

from core.messages import Text
from jobs.models import Job, Queue, Worker

TITLES = {Queue.QUICK: _("Quick queue"), Queue.LONG: _("Long queue")}
PURPOSES = {
    Queue.QUICK: _("Ratings after a correction, and other work that someone is waiting for."),
    Queue.LONG: _("Imports, simulations and other work that takes a while."),
}


@dataclass(frozen=True)
class QueueState:
    title: Text
    purpose: Text
    workers: list[Worker]
    waiting: int
    running: int
    waiting_since: datetime | None


def queues() -> list[QueueState]:
    return [_state_of(queue) for queue in Queue]


def _state_of(queue: Queue) -> QueueState:
    is_waiting = Q(state=Job.State.WAITING)
    counts = (
        Job.objects.filter(queue=queue)
        .unfinished()
        .aggregate(
            waiting=Count("pk", filter=is_waiting),
            running=Count("pk", filter=Q(state=Job.State.RUNNING)),
            waiting_since=Min("created_at", filter=is_waiting),
        )
    )
    workers = Worker.objects.alive().filter(queue=queue).order_by("host", "pid")
    return QueueState(TITLES[queue], PURPOSES[queue], list(workers), **counts)
