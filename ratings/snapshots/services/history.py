"""Loading a discipline's rated matches as arrays, with no model instance for any of them."""

from datetime import datetime
from typing import Any

import numpy as np
from django.db.models import Manager, Q, QuerySet

from core.read_transactions import read_transaction
from leagues.models import Discipline, HistoryPoint, Match
from ratings.lab.rules.timeline import SeasonStart, Timeline
from ratings.snapshots.rules.replay import LoadedHistory
from ratings.snapshots.services.columns import (
    Flags,
    Ids,
    Moments,
    NumberColumn,
    SmallIntegers,
    read_columns,
    sort_together,
)
from ratings.systems import History, Start, days
from ratings.systems.history import SECONDS_A_DAY, Integers


def rated_matches(discipline: Discipline, after: HistoryPoint | None = None) -> QuerySet[Match]:
    matches = Match.objects.filter(discipline=discipline).rated()
    if after is None:
        return matches
    # Put as a range less its first moments, so that the index is used.
    earlier = Q(played_at=after.played_at, pk__lte=after.match_id)
    return matches.filter(played_at__gte=after.played_at).exclude(earlier)


def start_of_history(discipline: Discipline) -> datetime | None:
    """Return when the first rated match was played."""
    return (
        rated_matches(discipline).order_by("played_at").values_list("played_at", flat=True).first()
    )


def end_of_history(discipline: Discipline) -> HistoryPoint:
    """Return the latest rated match, or the start of a season that has none yet."""
    matches = rated_matches(discipline).order_by("played_at", "pk").values_list("played_at", "pk")
    end = HistoryPoint(*matches.last() or HistoryPoint.beginning())
    season = discipline.seasons.last()
    return max(end, HistoryPoint(season.starts_at, 0)) if season else end


def starting_ratings(rows: Manager[Any]) -> dict[int, Start]:
    """Load starting ratings by player id: a discipline's, or those kept with a season."""
    given = rows.values_list("player_id", *Start._fields)
    return {player_id: Start(*values) for player_id, *values in given}


@read_transaction()
def load_history(discipline: Discipline, until: HistoryPoint | None = None) -> LoadedHistory:
    """Load the whole history, and everyone who has a rated match or a starting rating."""
    matches = rated_matches(discipline)
    if until:
        later = Q(played_at=until.played_at, pk__gt=until.match_id)
        matches = matches.filter(played_at__lte=until.played_at).exclude(later)
    starts = starting_ratings(discipline.starting_ratings)
    past = load_matches(discipline, matches, also=np.array(list(starts), np.int64))
    timeline = Timeline(
        past.timeline.history,
        [starts.get(player_id, Start()) for player_id in past.player_ids.tolist()],
        [SeasonStart(days(season.starts_at), season.keep) for season in discipline.seasons.all()],
    )
    return past._replace(timeline=timeline)


def load_matches(
    discipline: Discipline, matches: QuerySet[Match], also: Integers | None = None
) -> LoadedHistory:
    """Load some matches alone: with no seasons, and with their players starting as newcomers."""
    ids, moments, at_home, importance = _in_order_of_play(matches)
    side_counts, place, score, player_counts, player, weight = _sides(matches, ids)
    player_ids = np.unique(player) if also is None else np.union1d(np.unique(player), also)
    # In place, as the memory of a long history's spare copies is not given back to the system.
    player[:] = np.searchsorted(player_ids, player)
    score *= -1 if discipline.lowest_wins else 1
    history = History.from_arrays(
        time=moments.astype(np.int64) / 1e6 / SECONDS_A_DAY,
        at_home=at_home,
        importance=importance,
        side_counts=side_counts,
        place=place,
        score=score,
        player_counts=player_counts,
        player=player,
        weight=weight,
    )
    return LoadedHistory(Timeline(history, [Start()] * len(player_ids)), ids, player_ids)


def _sides(matches: QuerySet[Match], ids: Integers) -> tuple[np.ndarray, ...]:
    match, side, player_id, place, score, weight = _participants(matches, ids)
    opens = np.ones(len(match), bool)
    opens[1:] = (match[1:] != match[:-1]) | (side[1:] != side[:-1])
    side_counts = np.bincount(match[opens], minlength=len(ids))
    player_counts = np.diff(np.flatnonzero(opens), append=len(match))
    return side_counts, place[opens], score[opens], player_counts, player_id, weight


def _in_order_of_play(matches: QuerySet[Match]) -> list[np.ndarray]:
    ids, moments, *_ = columns = read_columns(
        matches,
        Ids("pk"),
        Moments("played_at"),
        Flags("first_side_at_home"),
        NumberColumn("weight"),
    )
    sort_together(columns, by=[moments, ids])
    return columns


def _participants(matches: QuerySet[Match], ids: Integers) -> list[np.ndarray]:
    """Load participants in the order of `ids`. A match is named by its place among them."""
    match, side, player_id, *_ = columns = read_columns(
        matches.filter(participations__isnull=False),
        Ids("pk"),
        SmallIntegers("participations__side"),
        Ids("participations__player"),
        SmallIntegers("participations__place"),
        NumberColumn("participations__score"),
        NumberColumn("participations__weight"),
    )
    by_id = np.argsort(ids)
    match[:] = by_id[np.searchsorted(ids[by_id], match)]
    sort_together(columns, by=[match, side, player_id])
    return columns
