from django import template

from core.messages import Text
from jobs.models import Job
from jobs.queue import TASKS

register = template.Library()


@register.filter
def job_title(job: Job) -> Text:
    """Give a job's title, or its task's name if only a host on a later release knows the task."""
    return TASKS[job.task].title if job.task in TASKS else job.task
