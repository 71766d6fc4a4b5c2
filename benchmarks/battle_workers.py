"""A sample of Titan as the site runs it: a job in chunks, on real workers."""

import benchmarks.site  # noqa: F401, I001

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from django.contrib.auth.models import User

from benchmarks.harness import best_time
from jobs.models import Job, Queue
from simulator.battle.sample import SampleOptions
from simulator.models import Method, SavedScenario
from simulator.services.runs import start_run


def seconds_by_workers(battles: int, most: int) -> Iterator[float]:
    """From the request to the stored answer: on one worker, then on two, and so on."""
    user = User.objects.create_user("battles")
    with ExitStack() as workers:
        for _ in range(most):
            command = [sys.executable, "-m", "config.cli", "worker", "--queue", Queue.LONG]
            worker = workers.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            workers.callback(worker.kill)
            # The first run overlaps the new worker's start, so the best is a later one.
            yield best_time(partial(_run, user, battles))


def _run(user: User, battles: int) -> None:
    run = start_run(user, SavedScenario.builtin("titan"), Method.SAMPLE, SampleOptions(battles))
    job = Job.objects.filter(pk=run.job_id)
    while job.unfinished().exists():
        time.sleep(0.05)
    assert job.get().state == Job.State.DONE
