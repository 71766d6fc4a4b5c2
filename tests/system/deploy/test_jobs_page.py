from django.db.models.functions import Now

from core.errors import Refusal
from jobs.models import Job, Queue, Worker
from jobs.queue import task
from leagues.models import League
from leagues.tasks import erase_league
from tests.support.processes import finished, wait_for


@task("tests.count_leagues", Queue.LONG, "Count the leagues")
def count_leagues(run, *, name):
    if count := League.objects.count():
        return count
    raise Refusal(f"No league for {name}.")


@task("tests.count_twice", Queue.LONG, "Count them twice")
def count_twice(run):
    return run.gather(count_leagues, [{"name": "<b>"}, {"name": "<i>"}])


def test_a_failed_job_is_listed_and_retried_from_the_top(signed_in, owner, run_jobs, request):
    client, job = signed_in(owner), count_twice.enqueue()
    quick, long = client.get("/site/jobs/").context["queues"]
    assert (quick.waiting, long.waiting, long.workers) == (0, 1, [])
    run_jobs()
    page = client.get("/site/jobs/")
    assert page.context["page"].items == [job]
    assert "Count them twice" in page.text
    assert "No league for &lt;b&gt;." in page.text

    request.getfixturevalue("league")
    client.post(f"/site/jobs/{job.pk}/retry/")
    run_jobs()
    job.refresh_from_db()
    assert (job.state, job.result, job.error) == (Job.State.DONE, [1, 1], "")
    assert client.post(f"/site/jobs/{job.pk}/retry/").status_code == 409


def test_the_page_is_the_owners_alone(signed_in, organiser):
    job = count_twice.enqueue()
    assert signed_in(organiser).get("/site/jobs/").status_code == 403
    assert signed_in(organiser).post(f"/site/jobs/{job.pk}/retry/").status_code == 403


def test_a_worker_is_listed_until_it_stops(start_worker, signed_in, owner):
    Worker.objects.create(host="gone", pid=1, queue="long", seen_at=Now() - 2 * Worker.SILENT_AFTER)
    client, worker = signed_in(owner), start_worker("long")
    listed = wait_for(lambda: client.get("/site/jobs/").context["queues"][1].workers)
    assert [each.pid for each in listed] == [worker.pid]
    finished(erase_league.enqueue(league_id=0))
    worker.terminate()
    worker.wait()
    assert not Worker.objects.alive().exists()
