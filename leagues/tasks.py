"""Slow work on whole leagues."""

from django.utils.translation import gettext_lazy as _

from jobs.attempts import Attempt
from jobs.models import Queue
from jobs.queue import task
from leagues.demo.leagues import create_demo_leagues
from leagues.models import League
from leagues.services import deletion


@task("leagues.build_demo", Queue.LONG, _("Make the demo"))
def build_demo(attempt: Attempt) -> None:
    create_demo_leagues(attempt.progress)


@task("leagues.erase_league", Queue.LONG, _("Delete a league"))
def erase_league(attempt: Attempt, *, league_id: int) -> None:
    if league := League.objects.filter(pk=league_id).first():
        deletion.erase_league(league)
