"""Rating a run of matches with every system, and sorting what happened into players' curves."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ratings.lab.rules.timeline import SeasonStart, Timeline
from ratings.snapshots.rules.packing import (
    CHANCE,
    ENTRY,
    ROW,
    SHARED,
    Entries,
    PlayerOutcome,
    States,
    rows_of,
    shared_of,
)
from ratings.systems import History, System
from ratings.systems.history import Floats, Integers

# Traces are made for this many matches at a time, which bounds their memory.
MATCHES_AT_ONCE = 4096
# Entries move fastest as plain bytes.
_OPAQUE = np.dtype((np.void, ENTRY.itemsize))


class LoadedHistory(NamedTuple):
    """A timeline, with the ids of its matches and of the players in its state's rows."""

    timeline: Timeline
    match_ids: Integers
    player_ids: Integers  # In rising order.


class Replayed(NamedTuple):
    player_ids: Integers
    rows: Floats
    shared: dict[str, list[float]]
    entries: Entries  # Each player's curve, one after another.
    first_entry: Integers

    def packed_ratings(self) -> Iterator[tuple[int, bytes, bytes]]:
        """Return each player's id, packed row and packed curve."""
        for at, player_id in enumerate(self.player_ids.tolist()):
            yield player_id, *self.packed_at(at)

    def packed_at(self, at: int) -> tuple[bytes, bytes]:
        curve = self.entries[self.first_entry[at] : self.first_entry[at + 1]]
        return self.rows[at].tobytes(), curve.tobytes()


class _Stretch(NamedTuple):
    """Some matches, and the start of a season if one follows them."""

    start: int
    stop: int
    season: SeasonStart | None = None


def replay(
    past: LoadedHistory,
    systems: Mapping[str, System],
    states: States | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Replayed:
    """Rate from the players' starts, or on from `states`. Each curve opens with that state."""
    history, starts = past.timeline.history, past.timeline.starts
    states = states or {key: system.start(starts) for key, system in systems.items()}
    count = len(past.player_ids)
    stretches = list(_stretches(past.timeline))
    first_entry, places = _lay_out(history, stretches, count)
    entries = np.empty(first_entry[-1], _OPAQUE)

    entries[next(places)] = _steps(rows_of(states, count), -np.inf).view(_OPAQUE)
    has_played = np.zeros(count, bool)
    for start, stop, season in stretches:
        part = history.between(start, stop)
        rated = _rate(part, past.match_ids[start:stop], systems, states)
        entries[next(places)] = rated.view(_OPAQUE)
        has_played[part.player] = True
        if season:
            states = {
                key: systems[key].softened(states[key], starts, season.keep) for key in states
            }
            steps = _steps(rows_of(states, count)[has_played], season.time)
            entries[next(places)] = steps.view(_OPAQUE)
        progress(stop, history.matches)
    rows = rows_of(states, count)
    return Replayed(past.player_ids, rows, shared_of(states), entries.view(ENTRY), first_entry)


def _stretches(timeline: Timeline) -> Iterator[_Stretch]:
    start = 0
    for season in [*(each for each in timeline.seasons if each.keep < 1), None]:
        stop = timeline.count_before(season.time) if season else timeline.history.matches
        while stop - start > MATCHES_AT_ONCE:
            yield _Stretch(start, start + MATCHES_AT_ONCE)
            start += MATCHES_AT_ONCE
        yield _Stretch(start, stop, season)
        start = stop


def _lay_out(
    history: History, stretches: list[_Stretch], count: int
) -> tuple[Integers, Iterator[Integers]]:
    """Find where each curve begins, and where each lot of entries goes as it is made."""
    lots = [np.arange(count)]
    has_played = np.zeros(count, bool)
    for start, stop, season in stretches:
        lots.append(history.between(start, stop).player)
        has_played[lots[-1]] = True
        if season:
            lots.append(np.flatnonzero(has_played))
    owners = np.concatenate(lots)
    places = np.empty_like(owners)
    places[np.argsort(owners, kind="stable")] = np.arange(len(owners))
    first_entry = np.concatenate(([0], np.cumsum(np.bincount(owners, minlength=count))))
    return first_entry, iter(np.split(places, np.cumsum([len(lot) for lot in lots])))


def _steps(rows: Floats, time: float) -> Entries:
    entries = np.zeros(len(rows), ENTRY)
    entries["time"], entries["row"] = time, rows
    return entries


def _rate(
    history: History, match_ids: Integers, systems: Mapping[str, System], states: States
) -> Entries:
    """Advance the states, and give an entry for each participant."""
    side = history.side_of_participant
    match = history.match_of_side[side]
    entries = np.zeros(len(side), ENTRY)
    if not len(entries):
        return entries
    entries["match"], entries["time"] = match_ids[match], history.time[match]
    entries["place"], entries["side"] = history.place[side], side - history.first_side[match]
    entries["outcome"] = np.where(
        history.weight > 0, _outcomes(history)[side], PlayerOutcome.SAT_OUT
    )
    is_first_side = entries["side"] == 0
    for key, system in systems.items():
        trace = system.rate(states[key], history)
        expected = (system.forecasts(history, trace) @ [1, 0.5])[match]
        entries["chance"][:, CHANCE[key]] = np.where(is_first_side, expected, 1 - expected)
        entries["shared"][:, SHARED[key]] = trace.shared[match]
        entries["row"][:, ROW[key]] = trace.after
    return entries


def _outcomes(history: History) -> Integers:
    """Give each side's outcome: first alone is a win, first with others a draw, the rest a loss."""
    is_first = history.place == 1
    firsts = np.add.reduceat(is_first, history.first_side[:-1], dtype=np.int64)
    at_the_top = np.where(firsts[history.match_of_side] == 1, PlayerOutcome.WIN, PlayerOutcome.DRAW)
    return np.where(is_first, at_the_top, PlayerOutcome.LOSS)
