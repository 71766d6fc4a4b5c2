"""The job that plays one round, so that other jobs get their turn between rounds."""

from django.utils.translation import gettext_lazy

from core.messages import gettext as _
from core.write_lock import pausing_for_other_writers
from jobs.attempts import Attempt
from jobs.models import Job, Queue
from jobs.queue import task
from simulator.models import Simulation
from simulator.simulations.services import next_round, pair_if_due, play_fixture
from tournaments.models import Tournament


@task("simulator.play_round", Queue.LONG, gettext_lazy("Play a simulated round"))
@pausing_for_other_writers()
def play_round(attempt: Attempt, tournament_id: int, fixture_ids: list[int] | None) -> None:
    simulations = Simulation.objects.select_related("tournament__league")
    if not (simulation := simulations.filter(pk=tournament_id).first()):
        return
    if fixture_ids is None:
        fixture_ids = next_round(simulation.tournament)
    for done, fixture_id in enumerate(fixture_ids):
        attempt.progress(done, len(fixture_ids), _("Fighting"))
        play_fixture(simulation, fixture_id)
    pair_if_due(simulation.tournament)


def play_later(tournament: Tournament, fixture_ids: list[int] | None = None) -> None:
    """Play these fixtures, or else whichever are next when the job begins."""
    play_round.enqueue(
        key=str(tournament.pk),
        party=tournament.league_id,
        tournament_id=tournament.pk,
        fixture_ids=fixture_ids,
    )


def latest_job(tournament: Tournament) -> Job | None:
    return play_round.latest_job(str(tournament.pk))
