"""The only Celery task: a call to look at a queue."""

import threading

from celery import shared_task

from jobs.broker import WORK_TASK
from jobs.models import Job
from jobs.runner import run_next

# A worker's maintenance thread calls `work` too.
_one_job_at_a_time = threading.Lock()


@shared_task(name=WORK_TASK)
def work(queue: str) -> None:
    with _one_job_at_a_time:
        while run_next(Job.objects.filter(queue=queue)):
            pass
