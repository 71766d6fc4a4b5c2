import time
from datetime import timedelta

import pytest
from django.utils import timezone

from core.errors import Refusal
from jobs.models import Job, Queue, Worker
from jobs.queue import cancel, task
from jobs.runner import MAX_ATTEMPTS, requeue_stale_jobs, run_jobs_inline, run_next
from leagues.models import League
from leagues.services.leagues import create_league
from leagues.tasks import erase_league
from tests.support.processes import finished, wait_for


@task("tests.square", Queue.LONG, "Square a number")
def square(run, *, number):
    if number < 0:
        raise Refusal("Too small.")
    return number**2


@task("tests.sum_of_squares", Queue.LONG, "Add up squares")
def sum_of_squares(run, *, numbers):
    return sum(run.gather(square, [{"number": number} for number in numbers]))


@task("tests.daydream", Queue.LONG, "Be interrupted", gives_way=True)
def daydream(run, *, interrupted=False):
    if interrupted:
        urgent = square.enqueue(number=2)
        run.progress(1, 2)
        return latest(urgent).result
    return None


def order_of(*jobs):
    """The positions of these jobs, in the order that they ended."""
    return sorted(range(len(jobs)), key=lambda at: latest(jobs[at]).finished_at)


def latest(job):
    return Job.objects.get(pk=job.pk)


def test_chunks_are_gathered(run_jobs):
    job = sum_of_squares.enqueue(numbers=[1, 2, 3])
    run_jobs()
    assert (latest(job).state, latest(job).result, latest(job).done) == ("done", 14, 3)


def test_a_failed_chunk_fails_the_job_and_stops_the_rest(run_jobs):
    job = sum_of_squares.enqueue(numbers=[-1, 2])
    run_jobs()
    assert (latest(job).state, latest(job).error) == ("failed", "Too small.")
    assert sorted(job.chunks.values_list("state", flat=True)) == ["cancelled", "failed"]


def test_a_crash_is_kept_for_the_owner_and_not_shown(db):
    job = square.enqueue(number="one")
    run_next(Job.objects.all())
    assert "TypeError" in latest(job).traceback
    assert "TypeError" not in latest(job).error


def test_cancelling_stops_the_chunks(run_jobs):
    job = sum_of_squares.enqueue(numbers=[1, 2])
    run_next(Job.objects.all())
    cancel(job)
    run_jobs()
    assert set(Job.objects.values_list("state", flat=True)) == {"cancelled"}


def test_a_job_that_gives_way_waits_even_for_the_chunks_of_a_later_one(run_jobs):
    jobs = daydream.enqueue(), sum_of_squares.enqueue(numbers=[1, 2])
    run_jobs()
    assert order_of(*jobs) == [1, 0]


def test_a_job_that_gives_way_stands_still_for_another_and_then_goes_on(run_jobs):
    job, its_like = daydream.enqueue(interrupted=True), daydream.enqueue()
    run_next(Job.objects.all())
    assert (latest(job).state, latest(job).result, latest(job).attempts) == ("done", 4, 1)
    assert latest(its_like).state == "waiting"


def test_parties_take_turns(run_jobs):
    jobs = [square.enqueue(party=party, number=1) for party in (1, 1, 1, 2, 2, 3)]
    while run_next(Job.objects.all()):
        time.sleep(0.002)  # SQLite's clock counts milliseconds.
    assert order_of(*jobs) == [0, 3, 5, 1, 4, 2]


def test_waiting_jobs_with_one_key_are_one_job(db):
    assert square.enqueue(key="k", number=1) == square.enqueue(key="k", number=2)
    assert Job.objects.get().arguments == {"number": 2}


@pytest.mark.parametrize(("attempts", "state"), [(1, "done"), (MAX_ATTEMPTS, "failed")])
def test_a_dead_workers_job_runs_again_but_not_for_ever(run_jobs, attempts, state):
    job, long_ago = square.enqueue(number=3), timezone.now() - timedelta(hours=1)
    Job.objects.update(state="running", attempts=attempts, heartbeat_at=long_ago)
    requeue_stale_jobs()
    run_jobs()
    assert latest(job).state == state


def test_a_command_finishes_its_own_jobs(db):
    with run_jobs_inline():
        job = sum_of_squares.enqueue(numbers=[3, 4])
    assert latest(job).result == 25


def test_a_message_wakes_a_worker(start_worker, league):
    # The maintenance thread looks once as it starts, and then not for an hour.
    start_worker("long", TILTYARD_JOB_STALE_SECONDS="18000")
    wait_for(Worker.objects.exists)
    for each in (league, create_league("other", "Other")):
        assert finished(erase_league.enqueue(league_id=each.pk)).state == "done"
    assert not League.objects.exists()
