"""Reading the cached answers about a tournament's odds, and judging whether they still hold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property, partial
from typing import Any

from django.utils import timezone

from core.messages import Text
from ratings.snapshots.services.current import ratings_of
from ratings.snapshots.services.player_tables import PlayerTable
from ratings.systems import Predictor
from simulator.models import CachedForecast
from simulator.odds.rules.forecast import Forecast
from simulator.odds.rules.what_if import OutcomePin, write_pins
from simulator.odds.services.questions import OddsQuestion, Topic, ratings_version
from tournaments.services.loading import LoadedTournament

# Matches among other players move the odds only a little, by what they teach about the league. If
# each of them outdated the odds, no tournament in a full hall would ever have any that were fresh.
OTHERS_IGNORED_FOR = timedelta(minutes=5)


@dataclass(frozen=True)
class Reply:
    """The latest answer to a question.

    `content` is empty until there is one. It `is_outdated` where a worker could give a newer one,
    and `error` is why none will.
    """

    system: Predictor
    content: dict[str, Any]
    fits_results: bool
    is_fresh: bool
    is_outdated: bool = False
    error: Text = ""

    @property
    def is_pending(self) -> bool:
        return not self.is_fresh and not self.error

    @cached_property
    def forecast(self) -> Forecast | None:
        if not self.content:
            return None
        forecast = Forecast.from_json(self.content["forecast"])
        return forecast if self.fits_results else forecast.unsettled()


class Forecaster:
    """Reads a tournament's answers for one rating system: by default, the league's own choice.

    It refuses a system that is not on offer, and a field that is too small for a draw.
    """

    def __init__(self, loaded: LoadedTournament, system: str = "") -> None:
        self.loaded, self.tournament, self.facts = loaded, loaded.tournament, loaded.facts
        # Without the players' rows, which it never reads, since a page may keep it for a while.
        ratings = replace(ratings_of(self.tournament.discipline), table=PlayerTable())
        self.ratings = ratings
        self.system = ratings.predictor(system)
        self.key = "" if self.system.key == ratings.forecasting.key else system

    def question(self, topic: Topic) -> OddsQuestion:
        return OddsQuestion(topic, self.key)

    def what_if(self, pins: Sequence[OutcomePin]) -> OddsQuestion:
        return OddsQuestion(Topic.WHAT_IF, self.key, write_pins(pins))

    def cached_reply(self, question: OddsQuestion) -> Reply:
        return self.cached_replies([question])[0]

    def cached_replies(self, questions: Sequence[OddsQuestion]) -> list[Reply]:
        stored = self.tournament.answers.filter(question__in=list(map(str, questions)))
        found = {each.question: each for each in stored}
        return [self._reply(question, found.get(str(question))) for question in questions]

    def _reply(self, question: OddsQuestion, found: CachedForecast | None) -> Reply:
        tournament = self.tournament
        if found is None:
            return Reply(self.system, {}, fits_results=False, is_fresh=False, is_outdated=True)
        fits_results = found.revision >= tournament.revision
        reply = partial(Reply, self.system, found.content, fits_results)
        if fits_results and tournament.is_finished and question.topic == Topic.ODDS:
            return reply(is_fresh=True)
        if fits_results and self._fits_ratings(found):
            return reply(is_fresh=not self.ratings.is_stale)
        return reply(is_fresh=False, is_outdated=True)

    def _fits_ratings(self, found: CachedForecast) -> bool:
        current = ratings_version(self.ratings)
        if found.ratings == current:
            return True
        replay, _, revision = found.ratings.rpartition(":")
        return (
            replay == current.rpartition(":")[0]
            and timezone.now() - found.answered_at < OTHERS_IGNORED_FOR
            and self._last_rated <= int(revision)
        )

    @cached_property
    def _last_rated(self) -> int:
        return self.ratings.last_change_to(self.tournament.members.values("player"))
