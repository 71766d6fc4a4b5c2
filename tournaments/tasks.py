"""Background jobs: pairing a FIDE Dutch round."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from jobs.attempts import Attempt
from jobs.models import Job, Queue
from jobs.queue import task
from leagues.services.editing import edit_league
from tournaments.formats.pairings import Kind
from tournaments.formats.swiss import SwissFormat
from tournaments.models import Tournament
from tournaments.services.rounds import Byes, pair_round_after, stage_to_pair

# gacrux pairs this many in about a second. More would keep corrections waiting.
LARGEST_QUICK_FIELD = 200


@task("tournaments.pair_dutch_round", Queue.QUICK, _("Pair a FIDE Dutch round"))
def pair_dutch_round(
    attempt: Attempt,
    *,
    tournament_id: int,
    after: list[int],
    byes: list[tuple[int, str]],
    publish: bool,
) -> None:
    if tournament := Tournament.objects.filter(pk=tournament_id).first():
        kinds = {entrant: Kind(kind) for entrant, kind in byes}
        pair_round_after(tournament, attempt.job.user, after, kinds, publish)


def start_pairing(
    tournament: Tournament,
    actor: User | None = None,
    *,
    byes: Byes | None = None,
    publish: bool = False,
) -> Job | None:
    """Pair the next round: at once or, where the format is slow, by the job that is returned."""
    byes = byes or {}
    stage = stage_to_pair(tournament, byes)
    after = [stage.number, stage.published_rounds]
    options = stage.facts.options
    if not (isinstance(options, SwissFormat) and options.pairs_in_a_job):
        pair_round_after(tournament, actor, after, byes, publish)
        return None
    queue = Queue.QUICK if len(stage.entrants) <= LARGEST_QUICK_FIELD else Queue.LONG
    with edit_league(tournament.league, actor):
        return replace(pair_dutch_round, queue=queue).enqueue(
            user=actor,
            key=str(tournament.pk),
            party=tournament.league_id,
            tournament_id=tournament.pk,
            after=after,
            byes=list(byes.items()),
            publish=publish,
        )


def pairing_job(tournament: Tournament) -> Job | None:
    """Find the job that is pairing a round, or the latest one if it failed."""
    job = pair_dutch_round.latest_job(str(tournament.pk))
    return job if job and job.state not in (Job.State.DONE, Job.State.CANCELLED) else None
