from django.utils.translation import gettext_lazy as _

from jobs.attempts import Attempt
from jobs.models import Queue
from jobs.queue import task
from leagues.models import Discipline
from ratings.snapshots.services.updating import delete_discarded_snapshots, replay_in_steps


@task("ratings.replay", Queue.QUICK, _("Update ratings"))
def replay(attempt: Attempt, discipline_id: int) -> None:
    if discipline := Discipline.objects.filter(pk=discipline_id).first():
        if not replay_in_steps(discipline, attempt.progress):
            replay_later(discipline_id)
        delete_discarded_snapshots()


def replay_later(discipline_id: int) -> None:
    replay.enqueue(key=str(discipline_id), discipline_id=discipline_id)
