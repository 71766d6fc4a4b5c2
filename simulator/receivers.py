import sys
import threading
from typing import Any

from celery.signals import celeryd_init
from django.dispatch import receiver

from core.signals import housekeeping
from jobs.models import Queue
from simulator.battle.warm_up import warm_up as compile_battles
from simulator.forecast.warm_up import warm_up as compile_forecasts
from simulator.models import Simulation
from simulator.services.explorer import forget_old_charts
from simulator.services.questions import Question
from simulator.services.simulations import check_playable
from simulator.tasks.odds import answer_later
from simulator.tasks.simulations import play_later
from tournaments.models import Tournament
from tournaments.signals import tournament_changed

housekeeping.connect(forget_old_charts)


@celeryd_init.connect
def compile_in_background(options: dict[str, Any], **kwargs: Any) -> None:
    """Only workers run this app's compiled code, so the site starts without waiting for it."""

    def compile_all() -> None:
        # A job beside this thread waits one interval for the interpreter after every database
        # call. At the usual 5 ms, it would hold SQLite's write lock for many seconds.
        usual = sys.getswitchinterval()
        sys.setswitchinterval(0.0001)
        compile_forecasts()
        compile_battles()
        sys.setswitchinterval(usual)

    if Queue.LONG in options["queues"]:
        threading.Thread(target=compile_all, daemon=True).start()


@receiver(tournament_changed)
def refresh_odds(tournament: Tournament, **kwargs: Any) -> None:
    """Before the start and after the end, odds are worked out only when someone looks."""
    if tournament.state == Tournament.State.RUNNING:
        answer_later(tournament, Question())


@receiver(tournament_changed)
def play_on(tournament: Tournament, **kwargs: Any) -> None:
    if simulation := Simulation.objects.filter(tournament=tournament).first():
        check_playable(tournament)
        if tournament.state == Tournament.State.RUNNING and not simulation.waits:
            play_later(tournament)
