from django import template

from core.messages import Text
from jobs.models import Job
from jobs.queue import TASKS

register = template.Library()


@register.filter
def job_title(job: Job) -> Text:
    """A host that has been upgraded before this one may have jobs that this one does not know."""
    return TASKS[job.task].title if job.task in TASKS else job.task
