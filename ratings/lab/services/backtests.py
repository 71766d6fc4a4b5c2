"""Judging the rating systems on a discipline's own matches. Nothing here changes anything."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import groupby
from operator import itemgetter

import numpy as np
from django.db.models import Max, QuerySet

from core.cache import cached
from core.csv_files import Cell
from core.errors import Refusal
from core.messages import gettext as _
from leagues.models import Discipline, Participation
from ratings.lab.rules.backtest import Backtest
from ratings.lab.rules.comparison import SystemComparison, compare
from ratings.lab.rules.scoring import Duels
from ratings.models import Tuning
from ratings.settings.services import settings_of
from ratings.snapshots.rules.replay import LoadedHistory
from ratings.snapshots.services.history import load_history, rated_matches
from ratings.systems import days

# Past this many appearances, a replay is too long for a page to wait for.
MOST_COMPARED_AT_ONCE = 150_000
SECONDS_KEPT = 3600


@dataclass(frozen=True)
class TrackRecord:
    """How the systems have forecast with the settings in force."""

    comparison: SystemComparison | None = None
    is_too_long: bool = False
    # Where tuned values are in force, the first match that they were not fitted to.
    since: datetime | None = None


def track_record(discipline: Discipline) -> TrackRecord:
    key = f"lab:{discipline.pk}:{discipline.league.version}"
    return cached(TrackRecord, key, SECONDS_KEPT, lambda: _track_record(discipline))


def _track_record(discipline: Discipline) -> TrackRecord:
    if _appearances(discipline)[MOST_COMPARED_AT_ONCE:].exists():
        return TrackRecord(is_too_long=True)
    timeline = load_history(discipline).timeline
    since = _applied(discipline).aggregate(since=Max("scored_from"))["since"]
    start = timeline.count_before(days(since)) if since else 0
    if start == timeline.history.matches:
        return TrackRecord()
    duels, systems = Duels.of(timeline.history, start), settings_of(discipline).predictors
    forecasts = {key: timeline.forecast(system, duels) for key, system in systems.items()}
    return TrackRecord(compare(duels, forecasts), since=since)


def latest_applied(discipline: Discipline) -> Tuning | None:
    return _applied(discipline).order_by("applied_at").last()


def first_scored(discipline: Discipline, past: LoadedHistory, day: date) -> int:
    """Find the index of the first match that was played on or after a day."""
    midnight = datetime.combine(day, time.min, discipline.league.tzinfo)
    start = past.timeline.count_before(days(midnight))
    if start == past.timeline.history.matches:
        raise Refusal(
            _("Too few matches to tell: none is rated from %(day)s on.") % {"day": day.isoformat()},
            field="day",
        )
    return start


def prediction_rows(
    discipline: Discipline, past: LoadedHistory, found: Backtest
) -> Iterator[list[Cell]]:
    """Return a header, and then the forecasts for each scored match of two sides."""
    yield ["date", "side_a", "side_b", *found.forecasts]
    is_whole_match = found.duels.share == 1
    match_ids = past.match_ids[found.duels.match[is_whole_match]].tolist()
    table = np.column_stack(list(found.forecasts.values()))[is_whole_match].tolist()
    forecasts = dict(zip(match_ids, table, strict=True))

    rows = _appearances(discipline).filter(match__gte=min(match_ids, default=0))
    rows = rows.order_by("match__played_at", "match_id", "side", "pk")
    named = rows.values_list("match_id", "match__played_at", "side", "player__name")
    for (match_id, played_at), players in groupby(named.iterator(), itemgetter(0, 1)):
        if match_id in forecasts:
            day = played_at.astimezone(discipline.league.tzinfo).date()
            sides = groupby(players, itemgetter(2))
            teams = [" + ".join(name for *_keys, name in side) for _number, side in sides]
            yield [day.isoformat(), *teams, *forecasts[match_id]]


def _applied(discipline: Discipline) -> QuerySet[Tuning]:
    return discipline.tunings.filter(applied_at__isnull=False)


def _appearances(discipline: Discipline) -> QuerySet[Participation]:
    return Participation.objects.filter(match__in=rated_matches(discipline))
