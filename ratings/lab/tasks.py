from datetime import date

from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from jobs.attempts import Attempt
from jobs.models import Job, Queue
from jobs.queue import task
from leagues.models import Discipline
from leagues.services.editing import edit_league
from ratings.lab.services.tunings import check_enough_matches, delete_old_tunings, run_tuning
from ratings.models import Tuning


@task("ratings.tune", Queue.LONG, _("Tune the rating systems"))
def tune(attempt: Attempt, day: str | None) -> None:
    if tuning := Tuning.objects.filter(job=attempt.job).first():
        run_tuning(tuning, date.fromisoformat(day) if day else None, attempt.progress)


def tune_later(discipline: Discipline, day: date | None, user: User | None) -> Tuning:
    """Start a tuning, or give the one that is under way."""
    check_enough_matches(discipline, day)
    with edit_league(discipline.league, user):
        if under_way := discipline.tunings.filter(job__state__in=Job.UNFINISHED).first():
            return under_way
        delete_old_tunings(discipline)
        job = tune.enqueue(
            user=user, party=discipline.league_id, day=day.isoformat() if day else None
        )
        return discipline.tunings.create(job=job)
