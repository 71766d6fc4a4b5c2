"""Loading a discipline's rated matches as arrays, with no model instance for any of them."""

from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import CharField, Func, Q, QuerySet

from core.snapshots import snapshot
from ratings.lab.timeline import SeasonStart, Timeline
from ratings.records.replay import Past
from ratings.systems import History, Start, days
from ratings.systems.history import SECONDS_A_DAY, Integers
from tournaments.models import Discipline, HistoryPoint, Match, Participation

ROWS_AT_ONCE = 10_000

_MATCH = [("pk", "i8"), ("utc", "M8[us]"), ("first_side_at_home", "?"), ("weight", "f8")]
_PARTICIPATION = [
    *(("match_id", "i8"), ("player_id", "i8"), ("side", "i2")),
    *(("place", "i2"), ("score", "f8"), ("weight", "f8")),
]


class UtcText(Func):
    """A moment as text, which NumPy reads far faster than Django makes a datetime."""

    template = "CAST(%(expressions)s AS TEXT)"
    output_field = CharField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        template = "(%(expressions)s AT TIME ZONE 'UTC')::text"
        return self.as_sql(compiler, connection, template=template, **context)


def rated_matches(discipline: Discipline, after: HistoryPoint | None = None) -> QuerySet[Match]:
    matches = Match.objects.filter(discipline=discipline).rated()
    if after is None:
        return matches
    # Put as a range less its first moments, so that the index is used.
    earlier = Q(played_at=after.played_at, pk__lte=after.match_id)
    return matches.filter(played_at__gte=after.played_at).exclude(earlier)


def end_of_history(discipline: Discipline) -> HistoryPoint:
    """The latest rated match, or the start of a season that has none yet."""
    matches = rated_matches(discipline).order_by("played_at", "pk").values_list("played_at", "pk")
    end = HistoryPoint(*matches.last() or HistoryPoint.beginning())
    season = discipline.seasons.last()
    return max(end, HistoryPoint(season.starts_at, 0)) if season else end


@snapshot()
def load_past(discipline: Discipline, until: HistoryPoint | None = None) -> Past:
    """The whole history, and everyone who has a rated match or a starting rating."""
    matches = rated_matches(discipline)
    if until:
        later = Q(played_at=until.played_at, pk__gt=until.match_id)
        matches = matches.filter(played_at__lte=until.played_at).exclude(later)
    given = discipline.starting_ratings.values_list("player_id", *Start._fields)
    starts = {player_id: Start(*values) for player_id, *values in given}
    past = load_matches(discipline, matches, also=np.array(list(starts), np.int64))
    timeline = Timeline(
        past.timeline.history,
        [starts.get(player_id, Start()) for player_id in past.player_ids.tolist()],
        [SeasonStart(days(season.starts_at), season.keep) for season in discipline.seasons.all()],
    )
    return past._replace(timeline=timeline)


def load_matches(
    discipline: Discipline, matches: QuerySet[Match], also: Integers | None = None
) -> Past:
    """Some matches alone: with no seasons, and with their players starting as newcomers."""
    played = _array(matches.annotate(utc=UtcText("played_at")).order_by("played_at", "pk"), _MATCH)
    rows = _array(Participation.objects.filter(match__in=matches), _PARTICIPATION)
    by_id = np.argsort(played["pk"])
    match = by_id[np.searchsorted(played["pk"][by_id], rows["match_id"])]
    order = np.lexsort((rows["player_id"], rows["side"], match))
    rows, match = rows[order], match[order]

    opens_side = np.flatnonzero(np.diff(match, prepend=-1) | np.diff(rows["side"], prepend=-1))
    player_ids = np.union1d(rows["player_id"], rows["player_id"][:0] if also is None else also)
    history = History.from_arrays(
        time=played["utc"].astype(np.int64) / 1e6 / SECONDS_A_DAY,
        at_home=played["first_side_at_home"],
        importance=played["weight"],
        side_counts=np.bincount(match[opens_side], minlength=len(played)),
        place=rows["place"][opens_side],
        score=rows["score"][opens_side] * (-1 if discipline.lowest_wins else 1),
        player_counts=np.diff(opens_side, append=len(rows)),
        player=np.searchsorted(player_ids, rows["player_id"]),
        weight=rows["weight"],
    )
    return Past(Timeline(history, [Start()] * len(player_ids)), played["pk"].copy(), player_ids)


def _array(rows: QuerySet[Any], layout: list[tuple[str, str]]) -> np.ndarray:
    """Straight from the cursor: reading rows is most of a replay, and the ORM adds to each one."""
    query = rows.values_list(*(name for name, _ in layout)).query
    with connection.chunked_cursor() as cursor:
        cursor.execute(*query.sql_with_params())
        lots = iter(partial(cursor.fetchmany, ROWS_AT_ONCE), [])
        return np.fromiter(chain.from_iterable(lots), layout)
