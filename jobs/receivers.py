"""Deleting what finished jobs and stopped workers leave behind."""

from datetime import timedelta
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from core.bulk import delete_in_steps
from core.hooks import housekeeping
from jobs.models import Job, Worker

KEEP_CHUNKS_FOR = timedelta(days=1)
KEEP_JOBS_FOR = timedelta(days=30)


@receiver(housekeeping)
def delete_old_jobs(**kwargs: Any) -> None:
    now, jobs = timezone.now(), Job.objects.only("pk")
    delete_in_steps(jobs.filter(parent__finished_at__lt=now - KEEP_CHUNKS_FOR))
    delete_in_steps(jobs.filter(parent=None, finished_at__lt=now - KEEP_JOBS_FOR))
    Worker.objects.exclude(pk__in=Worker.objects.alive()).delete()
