"""Workers do all forecasting, so that no page waits for a sample or for the compiler."""

from typing import Any

from jobs.models import Job, JobQuerySet, Queue
from jobs.queue import task
from jobs.run import Run
from simulator.odds.services.questions import OddsQuestion, Topic, answer
from tournaments.models import Tournament


@task("simulator.forecast", Queue.LONG, "Work out a tournament's odds")
def forecast(run: Run, tournament_id: int, question: list[Any]) -> None:
    answer(tournament_id, OddsQuestion(*question), run.progress)


def answer_later(tournament: Tournament, question: OddsQuestion) -> Job:
    """However often it is asked, one job waits to answer a question."""
    key = f"{tournament.pk}:{question}"
    return forecast.enqueue(key=key, tournament_id=tournament.pk, question=question)


def latest_job(tournament: Tournament, question: OddsQuestion) -> Job | None:
    return forecast.latest_job(f"{tournament.pk}:{question}")


def what_ifs_in_line(tournament: Tournament) -> JobQuerySet:
    prefix = f"{tournament.pk}:{Topic.WHAT_IF}"
    return Job.objects.unfinished().filter(task=forecast.name, key__startswith=prefix)
