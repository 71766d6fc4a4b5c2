"""How battles and odds answer the hooks of lower apps."""

import sys
import threading
from typing import Any

from celery.signals import celeryd_init
from django.dispatch import receiver

from core.hooks import housekeeping
from exchange.archive.services.sections import Section
from exchange.hooks import archive_sections
from jobs.models import Queue
from leagues.demo.leagues import Demo
from leagues.hooks import demo_building
from simulator.archive import SECTIONS
from simulator.battles.rules.warm_up import warm_up as compile_battles
from simulator.battles.services.explorer import delete_old_lookaheads
from simulator.demo import hold_simulated_tournament
from simulator.models import Simulation
from simulator.odds.rules.warm_up import warm_up as compile_forecasts
from simulator.odds.services.questions import OddsQuestion
from simulator.odds.tasks import answer_later
from simulator.simulations.services import check_playable
from simulator.simulations.tasks import play_later
from tournaments.hooks import tournament_changed
from tournaments.models import Tournament

housekeeping.connect(delete_old_lookaheads)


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
        answer_later(tournament, OddsQuestion())


@receiver(tournament_changed)
def play_on(tournament: Tournament, **kwargs: Any) -> None:
    if simulation := Simulation.objects.filter(tournament=tournament).first():
        check_playable(tournament)
        if tournament.state == Tournament.State.RUNNING and not simulation.waits:
            play_later(tournament)


@receiver(archive_sections)
def add_to_archive(**kwargs: Any) -> list[Section[Any]]:
    return SECTIONS


@receiver(demo_building)
def add_to_demo(demo: Demo, **kwargs: Any) -> None:
    hold_simulated_tournament(demo.leagues, demo.rng)
