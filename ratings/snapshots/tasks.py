from jobs.models import Queue
from jobs.queue import task
from jobs.run import Run
from leagues.models import Discipline
from ratings.snapshots.services.editions import delete_discarded_editions, replay_in_steps


@task("ratings.replay", Queue.QUICK, "Update ratings")
def replay(run: Run, discipline_id: int) -> None:
    if discipline := Discipline.objects.filter(pk=discipline_id).first():
        if not replay_in_steps(discipline, run.progress):
            replay_later(discipline_id)
        delete_discarded_editions()


def finish_replay(discipline: Discipline) -> None:
    """For a command: do here and now any replay that is waiting for a worker."""
    while not replay_in_steps(discipline):
        pass
    delete_discarded_editions()


def replay_later(discipline_id: int) -> None:
    replay.enqueue(key=str(discipline_id), discipline_id=discipline_id)
