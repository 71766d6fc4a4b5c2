"""The job that answers a question about odds, so that no page waits for a sample to be played."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from jobs.attempts import Attempt
from jobs.models import Job, Queue
from jobs.queue import task
from simulator.odds.services.forecaster import Forecaster, Reply
from simulator.odds.services.questions import OddsQuestion, Topic, answer
from tournaments.models import Tournament

# Anyone may ask "what if", so this bounds the work that visitors can put in line.
MOST_WHAT_IFS_IN_LINE = 8
# Over a whole league. A full hall would ask for more than a worker could ever answer.
MOST_IN_LINE_FOR_STAKES = 6
RETRY_AFTER = timedelta(minutes=1)


@task(
    "simulator.forecast", Queue.LONG, gettext_lazy("Work out a tournament's odds"), gives_way=True
)
def forecast(attempt: Attempt, tournament_id: int, question: list[Any]) -> None:
    answer(tournament_id, OddsQuestion(*question), attempt.progress)


def request_answer(forecaster: Forecaster, question: OddsQuestion) -> Reply:
    """Return the cached reply, and enqueue a job if it is outdated. This never waits for the job.

    A job that has just failed is not tried again: the reply carries its error.
    """
    return _renew(forecaster.tournament, question, forecaster.cached_reply(question))


def _renew(tournament: Tournament, question: OddsQuestion, reply: Reply) -> Reply:
    if not reply.is_outdated:
        return reply
    job = forecast.latest_job(_job_key(tournament, question))
    if job and not job.is_finished:
        return reply
    if job and job.state == Job.State.FAILED and timezone.now() - job.created_at < RETRY_AFTER:
        return replace(reply, error=job.error)
    if not question.pins or _what_ifs_in_line(tournament) < MOST_WHAT_IFS_IN_LINE:
        answer_later(tournament, question)
    return reply


def request_stakes(forecaster: Forecaster, questions: Sequence[OddsQuestion]) -> list[Reply]:
    """Like `request_answer`, for what a page shows unasked. It adds nothing to a long line."""
    replies = forecaster.cached_replies(questions)
    if not any(reply.is_outdated for reply in replies):
        return replies
    tournament = forecaster.tournament
    in_line = Job.objects.unfinished().filter(task=forecast.name, party=tournament.league_id)
    keys = set(in_line.values_list("key", flat=True))
    is_asked = any(_job_key(tournament, question) in keys for question in questions)
    if is_asked or len(keys) < MOST_IN_LINE_FOR_STAKES:
        return list(map(partial(_renew, tournament), questions, replies))
    put_off = replace(replies[0], content={}, is_fresh=False, error=_("Open it to work it out."))
    return [put_off if reply.is_outdated else reply for reply in replies]


def answer_later(tournament: Tournament, question: OddsQuestion) -> Job:
    """Enqueue a job to answer a question, or reuse the one that is waiting to."""
    key = _job_key(tournament, question)
    return forecast.enqueue(
        key=key, party=tournament.league_id, tournament_id=tournament.pk, question=question
    )


def _job_key(tournament: Tournament, question: OddsQuestion) -> str:
    return f"{tournament.pk}:{question}"


def _what_ifs_in_line(tournament: Tournament) -> int:
    prefix = f"{tournament.pk}:{Topic.WHAT_IF}"
    return Job.objects.unfinished().filter(task=forecast.name, key__startswith=prefix).count()
