"""Reading a discipline's rated matches from their rows, with no model instance for any of them."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

import numpy as np
from django.db.models import Manager, Q, QuerySet

from core.read_transactions import read_transaction
from leagues.models import Discipline, HistoryPoint, Match
from ratings.lab.rules.timeline import SeasonStart
from ratings.snapshots.rules.blocks import APPEARANCE, MATCH, MATCHES_IN_A_BLOCK, SIDE, Block, Point
from ratings.snapshots.rules.replay import LoadedHistory, PackedHistory
from ratings.snapshots.services.columns import (
    Flags,
    Ids,
    Moments,
    NumberColumn,
    SmallIntegers,
    read_columns,
    sort_together,
)
from ratings.systems import Start, days
from ratings.systems.history import Integers

MATCHES_READ_AT_ONCE = 32 * MATCHES_IN_A_BLOCK
EPOCH, MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


def packed_point(point: HistoryPoint) -> Point:
    return (point.played_at - EPOCH) // MICROSECOND, point.match_id


def history_point(point: Point) -> HistoryPoint:
    return HistoryPoint(EPOCH + point[0] * MICROSECOND, point[1])


def rated_matches(
    discipline: Discipline, after: HistoryPoint | None = None, until: HistoryPoint | None = None
) -> QuerySet[Match]:
    # Each bound is put as a range less its edge, so that the index is used.
    matches = Match.objects.filter(discipline=discipline).rated()
    if after:
        earlier = Q(played_at=after.played_at, pk__lte=after.match_id)
        matches = matches.filter(played_at__gte=after.played_at).exclude(earlier)
    if until:
        later = Q(played_at=until.played_at, pk__gt=until.match_id)
        matches = matches.filter(played_at__lte=until.played_at).exclude(later)
    return matches


def start_of_history(discipline: Discipline) -> datetime | None:
    """Return when the first rated match was played."""
    return (
        rated_matches(discipline).order_by("played_at").values_list("played_at", flat=True).first()
    )


def end_of_history(discipline: Discipline) -> HistoryPoint:
    """Return the latest rated match, or the start of a season that has none yet."""
    end = HistoryPoint(*_points(rated_matches(discipline)).last() or HistoryPoint.beginning())
    season = discipline.seasons.last()
    return max(end, HistoryPoint(season.starts_at, 0)) if season else end


def starting_ratings(rows: Manager[Any]) -> dict[int, Start]:
    """Load starting ratings by player id: a discipline's, or those kept with a season."""
    given = rows.values_list("player_id", *Start._fields)
    return {player_id: Start(*values) for player_id, *values in given}


def season_starts(discipline: Discipline) -> list[SeasonStart]:
    return [SeasonStart(days(season.starts_at), season.keep) for season in discipline.seasons.all()]


@read_transaction()
def read_history(discipline: Discipline, until: HistoryPoint | None = None) -> PackedHistory:
    """Read the whole history, with its starting ratings and seasons."""
    blocks = list(read_blocks(discipline, until=until))
    starts = starting_ratings(discipline.starting_ratings)
    return PackedHistory(blocks, starts, season_starts(discipline))


def load_history(discipline: Discipline, until: HistoryPoint | None = None) -> LoadedHistory:
    return read_history(discipline, until).unpack()


def load_matches(discipline: Discipline, matches: QuerySet[Match]) -> LoadedHistory:
    """Load some matches alone: with no seasons, and with their players starting as newcomers."""
    return PackedHistory([read_block(discipline, matches)], {}).unpack()


def read_blocks(
    discipline: Discipline, after: HistoryPoint | None = None, until: HistoryPoint | None = None
) -> Iterator[Block]:
    """Read a stretch of history in pieces, which bounds the memory. Call it in a transaction."""
    while True:
        beyond = _points(rated_matches(discipline, after, until))[MATCHES_READ_AT_ONCE - 1 :]
        end = next((HistoryPoint(*point) for point in beyond[:1]), None)
        yield from read_block(discipline, rated_matches(discipline, after, end or until)).split()
        if end is None:
            return
        after = end


def read_block(discipline: Discipline, matches: QuerySet[Match]) -> Block:
    ids, moments, at_home, importance = _in_order_of_play(matches)
    match, side, player_id, place, score, weight = _participants(matches, ids)
    opens = np.ones(len(match), bool)
    opens[1:] = (match[1:] != match[:-1]) | (side[1:] != side[:-1])
    side_counts = np.bincount(match[opens], minlength=len(ids))
    player_counts = np.diff(np.flatnonzero(opens), append=len(match))
    better = -1 if discipline.lowest_wins else 1
    score, points = better * score[opens], better * _points_in_games(matches, ids, side_counts)
    return Block(
        _records(MATCH, ids, moments.astype(np.int64), importance, side_counts, at_home),
        _records(SIDE, score, points, place[opens], player_counts),
        _records(APPEARANCE, player_id, weight),
    )


def _points(matches: QuerySet[Match]) -> QuerySet[Match, tuple[datetime, int]]:
    return matches.order_by("played_at", "pk").values_list("played_at", "pk")


def _records(kind: np.dtype, *columns: np.ndarray) -> np.ndarray:
    return np.rec.fromarrays(columns, dtype=kind).view(kind, np.ndarray)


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
    match[:] = _places(match, ids)
    sort_together(columns, by=[match, side, player_id])
    return columns


def _points_in_games(matches: QuerySet[Match], ids: Integers, side_counts: Integers) -> np.ndarray:
    """Total each side's points over the games of its series. NaN where no games are kept."""
    points, first_side = np.full(side_counts.sum(), np.nan), np.cumsum(side_counts) - side_counts
    series = dict(matches.exclude(games=[]).values_list("pk", "games"))
    firsts = first_side[_places(np.fromiter(series, np.int64), ids)]
    for first, games in zip(firsts.tolist(), series.values(), strict=True):
        points[first : first + len(games[0])] = [sum(own) for own in zip(*games, strict=True)]
    return points


def _places(wanted: Integers, ids: Integers) -> Integers:
    by_id = np.argsort(ids)
    return by_id[np.searchsorted(ids[by_id], wanted)]
