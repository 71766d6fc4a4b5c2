"""A sample of Titan as the site runs it: a job in chunks, on real workers."""

import benchmarks.site  # noqa: F401, I001

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack

from django.contrib.auth.models import User
from django.utils import timezone

from jobs.models import Job, Queue
from simulator.battles.rules.sample import SampleOptions
from simulator.models import Method, SavedScenario
from simulator.battles.tasks import start_run

RUNS = 3
# Looking more often would take time from the workers, on a machine with no core to spare.
POLL_SECONDS = 1


def seconds_by_workers(battles: int, most: int) -> Iterator[float]:
    """From the request to the stored answer: on one worker, then on two, and so on."""
    user = User.objects.create_user("battles")
    with ExitStack() as workers:
        for _ in range(most):
            command = [sys.executable, "-m", "config.cli", "worker", "--queue", Queue.LONG]
            worker = workers.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            workers.callback(worker.kill)
            # The first run overlaps the new worker's start, so the best is a later one.
            yield min(_seconds_of_a_run(user, battles) for _ in range(RUNS))


def _seconds_of_a_run(user: User, battles: int) -> float:
    asked_at = timezone.now()
    job = start_run(user, SavedScenario.builtin("titan"), Method.SAMPLE, SampleOptions(battles)).job
    while not job.is_finished:
        time.sleep(POLL_SECONDS)
        job.refresh_from_db()
    assert job.state == Job.State.DONE
    return (job.finished_at - asked_at).total_seconds()
