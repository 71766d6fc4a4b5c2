"""Every player's curve under one predictor, drawn by replaying a history. None is stored."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratings.snapshots.rules.replay import PackedHistory, Stretch
from ratings.systems import History, Predictor, RatingState
from ratings.systems.history import Floats, Integers
from ratings.systems.strengths import SIDE_COLUMNS

Entries = NDArray[np.void]


class PlayerOutcome(IntEnum):
    NO_MATCH = 0
    SAT_OUT = 1
    LOSS = 2
    DRAW = 3
    WIN = 4


@cache
def entry_type(kind: type[Predictor]) -> np.dtype:
    """Lay out an entry: a match, or a step between matches (a player's start, or a season's).

    So the entry before a match always holds the state that the match began from. Entries are for
    showing and nothing is rated on from them, so single precision will do.
    """
    predictor = kind()
    return np.dtype(
        [
            ("match", "<i8"),
            ("time", "<f8"),
            ("outcome", "<i2"),
            ("place", "<i2"),
            ("side", "<i2"),
            ("chance", "<f4"),  # The side's expected score. NaN past two sides.
            ("strength", "<f4", SIDE_COLUMNS),  # The side's, from before the match.
            ("shared", "<f4", (predictor.traced_shared,)),  # From before it too.
            ("row", "<f4", predictor.traced_columns),  # From after it.
        ]
    )


class Curves(NamedTuple):
    """Curves over a run of history. Each opens with the state that its player came to it with."""

    player_ids: Integers
    entries: Entries  # Each player's, one after another.
    first_entry: Integers
    end: RatingState

    def of(self, player_id: int) -> Entries:
        at = np.searchsorted(self.player_ids, player_id)
        if at == len(self.player_ids) or self.player_ids[at] != player_id:
            return self.entries[:0]
        return self.entries[self.first_entry[at] : self.first_entry[at + 1]]

    def owners(self, positions: Integers) -> Integers:
        """Return the id of the player of each of these entries."""
        return self.player_ids[np.searchsorted(self.first_entry, positions, side="right") - 1]


class Appearances(NamedTuple):
    """Matches that were played, as entries: by player, and then in order."""

    player_ids: Integers
    entries: Entries
    rows_before: Floats


class CurveSet(NamedTuple):
    """Whole curves, in consecutive parts, so that a new result redraws only the last."""

    parts: Sequence[Curves]

    def of(self, player_id: int, latest: int | None = None) -> Entries:
        """Return a player's curve, or its `latest` entries and the one before. It may be empty."""
        found = [curve for part in self.parts if len(curve := part.of(player_id))]
        found[1:] = [curve[1:] for curve in found[1:]]
        start = -(latest + 1) if latest else 0
        return _join([self.parts[0].entries[:0], *(curve[start:] for curve in found)])[start:]

    def last_before(self, time: float) -> tuple[Integers, Entries]:
        """Return the rising ids of those who had played by then, and the entry each stood at."""
        ids, entries = [], []
        for part in reversed(self.parts):
            # A curve's opening entry is before all time.
            earlier = np.concatenate(([0], np.cumsum(part.entries["time"] < time)))
            steps = np.diff(earlier[part.first_entry]) - 1
            ids.append(part.player_ids[steps > 0])
            entries.append(part.entries[(part.first_entry[:-1] + steps)[steps > 0]])
        player_ids, latest = np.unique(np.concatenate(ids), return_index=True)
        return player_ids, _join(entries)[latest]

    def between(self, start: float, stop: float) -> Appearances:
        """Return what was played from `start` up to `stop`."""
        ids, entries, rows = [], [], []
        for part in self.parts:
            times = part.entries["time"]
            found = np.flatnonzero((start <= times) & (times < stop))
            found = found[part.entries["outcome"][found] >= PlayerOutcome.LOSS]
            ids.append(part.owners(found))
            entries.append(_opaque(part.entries)[found].view(part.entries.dtype))
            rows.append(part.entries["row"][found - 1])
        player_ids, joined = np.concatenate(ids), _join(entries)
        order = np.argsort(player_ids, kind="stable")
        in_order = _opaque(joined)[order].view(joined.dtype)
        return Appearances(player_ids[order], in_order, np.concatenate(rows, dtype=float)[order])


def draw_curves(past: PackedHistory, predictor: Predictor, earlier: Curves | None = None) -> Curves:
    """Replay a history from its players' starts, or on from the curves of what came before it."""
    player_ids, kind = past.player_ids, entry_type(type(predictor))
    state, has_played = predictor.start(past.start_of_each), np.zeros(len(player_ids), bool)
    if earlier:
        known = np.isin(player_ids, earlier.player_ids)
        rows = np.searchsorted(earlier.player_ids, player_ids[known])
        state.players[known], state.shared[:] = earlier.end.players[rows], earlier.end.shared
        has_played[known] = np.diff(earlier.first_entry)[rows] > 1

    counts = _count_entries(past, has_played.copy())
    first_entry = np.concatenate(([0], np.cumsum(counts)))
    entries, free = np.empty(first_entry[-1], kind), first_entry[:-1].copy()

    def add(owners: Integers, new: Entries) -> None:
        order = np.argsort(owners, kind="stable")
        added = np.bincount(owners, minlength=len(free))
        places = np.repeat(free - np.cumsum(added) + added, added) + np.arange(len(owners))
        _opaque(entries)[places] = _opaque(new)[order]
        free[:] += added

    add(np.arange(len(player_ids)), _steps(kind, state.players, -np.inf))
    for stretch in past.stretches():
        add(stretch.history.player, _rate(stretch, predictor, state))
        has_played[stretch.history.player] = True
        if season := stretch.season:
            state = predictor.softened(state, past.start_of_each, season.keep)
            add(np.flatnonzero(has_played), _steps(kind, state.players[has_played], season.time))
    return Curves(player_ids, entries, first_entry, state)


def opening_entry(predictor: Predictor, state: RatingState) -> Entries:
    """Make the curve of a single player who has no entries: it stands at their state."""
    return _steps(entry_type(type(predictor)), state.players, -np.inf)


def _count_entries(past: PackedHistory, has_played: np.ndarray) -> Integers:
    counts = np.ones(len(has_played), np.int64)
    for history, _ids, season in past.stretches():
        counts += np.bincount(history.player, minlength=len(counts))
        has_played[history.player] = True
        if season:
            counts += has_played
    return counts


def _steps(kind: np.dtype, rows: Floats, time: float) -> Entries:
    entries = np.zeros(len(rows), kind)
    entries["time"], entries["row"] = time, rows[:, : kind["row"].shape[0]]
    return entries


def _rate(stretch: Stretch, predictor: Predictor, state: RatingState) -> Entries:
    """Advance the state, and give an entry for each participant."""
    history = stretch.history
    side = history.side_of_participant
    match = history.match_of_side[side]
    entries = np.zeros(len(side), entry_type(type(predictor)))
    if not len(entries):
        return entries
    trace = predictor.rate(state, history)
    expected = (predictor.forecasts(history, trace) @ [1, 0.5])[match]
    entries["match"], entries["time"] = stretch.match_ids[match], history.time[match]
    entries["place"], entries["side"] = history.place[side], side - history.first_side[match]
    entries["outcome"] = np.where(
        history.weight > 0, _outcomes(history)[side], PlayerOutcome.SAT_OUT
    )
    entries["chance"] = np.where(entries["side"] == 0, expected, 1 - expected)
    entries["strength"], entries["shared"] = trace.sides[side], trace.shared[match]
    entries["row"] = trace.after
    return entries


def _outcomes(history: History) -> Integers:
    """Give each side's outcome: first alone is a win, first with others a draw, the rest a loss."""
    is_first = history.place == 1
    firsts = np.add.reduceat(is_first, history.first_side[:-1], dtype=np.int64)
    at_the_top = np.where(firsts[history.match_of_side] == 1, PlayerOutcome.WIN, PlayerOutcome.DRAW)
    return np.where(is_first, at_the_top, PlayerOutcome.LOSS)


def _opaque(entries: Entries) -> Entries:
    """View entries as plain bytes, which is how they move fastest."""
    return entries.view(np.dtype((np.void, entries.itemsize)))


def _join(parts: Sequence[Entries]) -> Entries:
    return np.concatenate([_opaque(part) for part in parts]).view(parts[0].dtype)
