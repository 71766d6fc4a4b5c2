"""The only Celery task: a call to look at a queue."""

from celery import shared_task

from jobs.broker import WORK_TASK
from jobs.models import Job
from jobs.runner import run_next


@shared_task(name=WORK_TASK)
def work(queue: str) -> None:
    while run_next(Job.objects.filter(queue=queue)):
        pass
