"""Pairs dated rows with stored matches, where no fingerprint has paired them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import groupby, islice
from typing import NamedTuple

from exchange.sheets.reader.duplicates.comparisons import (
    FileRows,
    Stored,
    differs_in_one_player,
    has_same_time,
    is_same_moment,
    names_now,
    players_in_ascii,
    respells_one_name,
    was_misdecoded,
)
from exchange.sheets.reader.rows.common import ReadMatch
from leagues.rules.results import Result

# Of the stored matches that have a row's day and players, or that follow one known row.
MAX_CANDIDATES = 200
_1904_LESS_1900 = timedelta(days=1462)


class _Rule(NamedTuple):
    """A test of a row and a match, tried where they are of about one day and share a key."""

    keys: Callable[[Result], Iterable[Hashable]]
    fits: Callable[[ReadMatch, Stored], bool]


class Neighbour(NamedTuple):
    """A row, a known match near it in the file, and the match as far from that one by its id."""

    position: int
    known_id: int
    match_id: int


def day_of(moment: datetime) -> int:
    return int(moment.timestamp() // (24 * 60 * 60))


def days_to_search(row: ReadMatch) -> list[int]:
    """List the days on which a row's match may be stored.

    This allows for another time zone, and for a workbook of 1904 that was read as one of 1900.
    """
    day = day_of(row.result.played_at) if row.result.played_at else 0
    days = [day, day - 1, day + 1]
    return [*days, *(each - _1904_LESS_1900.days for each in days)]


def pair_identical(rows: FileRows, indexes: list[int], spare: list[Stored]) -> dict[int, Stored]:
    """Pair rows with matches that agree with them now, however those came into the league."""

    def fits(row: ReadMatch, stored: Stored) -> bool:
        return row.discipline == stored.discipline and is_same_moment(row.result, stored.result)

    def keys(result: Result) -> list[Hashable]:
        return [(rows.lineup(result), result.played_at and result.played_at.timestamp())]

    def keys_without_scores(result: Result) -> list[Hashable]:
        return keys(replace(result, sides=tuple(replace(s, score=None) for s in result.sides)))

    def differs_only_in_missing_score(row: ReadMatch, stored: Stored) -> bool:
        # A PGN gives the winner of a game that a sheet gives as 1-0, and so does a TRF.
        terse = [row.result] if stored.fingerprint is not None else [row.result, stored.result]
        has_no_score = any(all(side.score is None for side in each.sides) for each in terse)
        return has_no_score and row.result.outcome is stored.result.outcome and fits(row, stored)

    def is_same_but_for_seconds(row: ReadMatch, stored: Stored) -> bool:
        # Excel drops the seconds when it saves a CSV again.
        times = [time for time in (row.result.played_at, stored.result.played_at) if time]
        is_same_minute = len({time.timestamp() // 60 for time in times}) == 1
        has_seconds = all(time.second for time in times)
        return row.discipline == stored.discipline and is_same_minute and not has_seconds

    rules = [
        _Rule(keys, fits),
        _Rule(keys_without_scores, differs_only_in_missing_score),
        _Rule(lambda result: [rows.lineup(result)], is_same_but_for_seconds),
    ]
    return _pair(rows, indexes, spare, rules)


def pair_changed(rows: FileRows, indexes: list[int], spare: list[Stored]) -> dict[int, Stored]:
    """Pair rows with matches that they seem to correct, by the surest rule that fits."""

    def has_other_result(row: ReadMatch, stored: Stored) -> bool:
        return row.discipline == stored.discipline and has_same_time(rows, row, stored)

    def has_other_time(row: ReadMatch, stored: Stored) -> bool:
        times = _earlier_readings(row.result.played_at, stored.is_legacy)
        return row.discipline == stored.discipline and any(
            rows.came_from(stored, sides, time)
            for time in times
            for sides in (row.result.sides, stored.result.sides)[: 1 + stored.is_legacy]
        )

    def has_lost_its_time(row: ReadMatch, stored: Stored) -> bool:
        time = stored.result.played_at
        day = time and time.replace(hour=0, minute=0, second=0)
        return row.discipline == stored.discipline and row.result.played_at == day

    def has_respelt_name(row: ReadMatch, stored: Stored) -> bool:
        return has_other_result(row, stored) and respells_one_name(rows, row, stored)

    def has_other_discipline(row: ReadMatch, stored: Stored) -> bool:
        # Release 1.0.0 left a merged cell empty below its first row.
        return stored.is_legacy and "discipline" in rows.fields and has_same_time(rows, row, stored)

    def has_other_encoding(row: ReadMatch, stored: Stored) -> bool:
        return has_other_result(row, stored) and was_misdecoded(rows, row, stored)

    def has_former_names(row: ReadMatch, stored: Stored) -> bool:
        return row.discipline == stored.discipline and names_now(rows, row, stored) is not None

    def has_player_more_or_fewer(row: ReadMatch, stored: Stored) -> bool:
        return (
            len(rows.players(row.result)) != len(rows.players(stored.result))
            and has_other_result(row, stored)
            and differs_in_one_player(rows, row, stored)
        )

    rules = [
        _Rule(lambda result: [rows.players(result)], has_other_result),
        _Rule(lambda result: [rows.players(result)], has_other_time),
        _Rule(lambda result: [rows.lineup(result)], has_lost_its_time),
        _Rule(lambda result: [rows.lineup(result)], has_other_discipline),
        _Rule(lambda result: [players_in_ascii(rows, result)], has_other_encoding),
        _Rule(lambda result: sorted(rows.players(result)), has_former_names),
        _Rule(lambda result: sorted(rows.players(result)), has_player_more_or_fewer),
        _Rule(lambda result: sorted(rows.players(result)), has_respelt_name),
    ]
    return _pair(rows, indexes, spare, rules)


def with_day_for_month(rows: FileRows, indexes: list[int]) -> dict[int, list[int]]:
    """Index rows by the fingerprints that they would have with day and month swapped."""
    found: dict[int, list[int]] = defaultdict(list)
    for index in indexes:
        time = rows.matches[index].result.played_at
        if time and time.month != time.day <= 12:
            row, swapped = rows[index], time.replace(month=time.day, day=time.month)
            found[rows.fingerprint(row.discipline, Result(row.result.sides, swapped))].append(index)
    return found


def neighbours(file_order: Sequence[int], match_ids: Sequence[int]) -> Iterator[Neighbour]:
    """Guess each unknown row's match from the known rows beside it.

    An import's matches have consecutive ids, so a mended row's match is near a known one.
    """
    for step in (1, -1):
        known_id = 0
        for is_known, run in groupby(file_order[::step], lambda index: bool(match_ids[index])):
            if is_known:
                *_, last = run
                known_id = match_ids[last]
            elif known_id:
                for distance, index in enumerate(islice(run, MAX_CANDIDATES), start=1):
                    yield Neighbour(index, known_id, known_id + step * distance)


def is_mended(rows: FileRows, row: ReadMatch, stored: Stored) -> bool:
    """Whether just one thing differs, in a row that stands where the match's row stood."""
    if row.discipline != stored.discipline:
        return has_same_time(rows, row, stored) and _has_same_sides(rows, row, stored)
    return (
        _has_same_sides(rows, row, stored)
        or names_now(rows, row, stored) is not None
        or (has_same_time(rows, row, stored) and differs_in_one_player(rows, row, stored))
    )


def _has_same_sides(rows: FileRows, row: ReadMatch, stored: Stored) -> bool:
    return rows.lineup(row.result) == rows.lineup(stored.result)


def _earlier_readings(time: datetime | None, is_legacy: bool) -> set[datetime]:
    """List how a time may have been stored: as its day, or as release 1.0.0 misread it."""
    if not time:
        return set()
    hour = time.replace(minute=0, second=0, microsecond=0)
    misread = {hour, hour.replace(microsecond=time.minute * 10_000), time - _1904_LESS_1900}
    return {hour.replace(hour=0), *(misread if is_legacy else ())} - {time}


def _pair(
    rows: FileRows, indexes: list[int], spare: list[Stored], rules: list[_Rule]
) -> dict[int, Stored]:
    pairs: dict[int, Stored] = {}
    free = {stored.id: stored for stored in spare}
    for rule in rules:
        buckets: dict[Hashable, dict[int, Stored]] = defaultdict(dict)
        for stored in free.values():
            for label in _bucket_keys(rule, stored):
                buckets[label][stored.id] = stored
        for index in indexes if free else ():
            if index in pairs:
                continue
            row = rows[index]
            keys = list(rule.keys(row.result))
            near = (buckets.get((day, key), {}) for day in days_to_search(row) for key in keys)
            candidates = islice(
                (each for bucket in near for each in bucket.values()), MAX_CANDIDATES
            )
            if found := next((each for each in candidates if rule.fits(row, each)), None):
                pairs[index] = free.pop(found.id)
                for label in _bucket_keys(rule, found):
                    del buckets[label][found.id]
    return pairs


def _bucket_keys(rule: _Rule, stored: Stored) -> list[Hashable]:
    day = day_of(stored.result.played_at) if stored.result.played_at else 0
    return [(day, key) for key in rule.keys(stored.result)]
