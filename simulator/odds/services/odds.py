"""Asking about a tournament's odds. A reply is the latest answer, and never waits for a new one."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.utils import timezone

from jobs.models import Job
from leagues.access import Access
from ratings.snapshots.services.current import ratings_of
from ratings.systems import System
from simulator.odds.rules.odds import Forecast
from simulator.odds.services.questions import OddsQuestion, Topic, stamp_of
from simulator.odds.tasks import answer_later, latest_job, what_ifs_in_line
from tournaments.models import Tournament
from tournaments.services.loading import LoadedTournament

# Anyone may ask "what if", so this bounds the work that visitors can put in line.
MOST_WHAT_IFS_IN_LINE = 8
RETRY_AFTER = timedelta(minutes=1)


@dataclass(frozen=True)
class Reply:
    """`content` is empty until there is an answer. `error` is why there will be no newer one."""

    system: System
    content: dict[str, Any]
    fits_results: bool
    is_fresh: bool
    error: str = ""

    @property
    def is_pending(self) -> bool:
        return not self.is_fresh and not self.error

    @cached_property
    def forecast(self) -> Forecast | None:
        if not self.content:
            return None
        forecast = Forecast.from_json(self.content["forecast"])
        return forecast if self.fits_results else forecast.unsettled()


def may_see_odds(access: Access, tournament: Tournament) -> bool:
    return access.organise or not tournament.hide_odds


class Forecaster:
    """Answers by the rating system named, or else by the one that the league forecasts by.

    It refuses a system that is not on offer, and a field that is too small for a draw.
    """

    def __init__(self, loaded: LoadedTournament, system: str = "") -> None:
        self.loaded, self.tournament, self.facts = loaded, loaded.tournament, loaded.facts
        self.ratings = ratings = ratings_of(self.tournament.discipline)
        self.system = ratings.system(system) if system else ratings.forecasting
        self.key = "" if self.system.key == ratings.forecasting.key else system

    def about(self, topic: Topic) -> Reply:
        return self.ask(OddsQuestion(topic, self.key))

    def ask(self, question: OddsQuestion) -> Reply:
        """Where the answer is missing or out of date, this also has a worker renew it."""
        tournament = self.tournament
        found = tournament.answers.filter(question=str(question)).first()
        if found is None:
            return Reply(self.system, {}, False, False, self._renew(question))
        fits_results = found.revision >= tournament.revision
        if fits_results and tournament.is_finished and question.topic == Topic.ODDS:
            return Reply(self.system, found.content, True, True)
        if fits_results and found.ratings == stamp_of(self.ratings):
            return Reply(self.system, found.content, True, not self.ratings.is_stale)
        return Reply(self.system, found.content, fits_results, False, self._renew(question))

    def _renew(self, question: OddsQuestion) -> str:
        """Put a job in line if none is. One that has just failed is not tried again, but told."""
        job = latest_job(self.tournament, question)
        if job and not job.is_finished:
            return ""
        if job and job.state == Job.State.FAILED and timezone.now() - job.created_at < RETRY_AFTER:
            return job.error
        if not question.pins or what_ifs_in_line(self.tournament).count() < MOST_WHAT_IFS_IN_LINE:
            answer_later(self.tournament, question)
        return ""
