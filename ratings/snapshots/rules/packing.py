"""The layout of what is stored for a player: one row of state, and a curve of entries."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from ratings.systems import SYSTEMS, RatingState
from ratings.systems.history import Floats

Entries = NDArray[np.void]
States = dict[str, RatingState]


def _spans(widths: Iterable[int]) -> dict[str, slice]:
    edges = [0, *accumulate(widths)]
    return {key: slice(edges[at], edges[at + 1]) for at, key in enumerate(SYSTEMS)}


def _width(spans: dict[str, slice]) -> int:
    return max(span.stop for span in spans.values())


# Every system has its columns, which hold zeros while it is switched off.
ROW = _spans(kind.columns for kind in SYSTEMS.values())
SHARED = _spans(len(kind().start([]).shared) for kind in SYSTEMS.values())
CHANCE = {key: at for at, key in enumerate(SYSTEMS)}

# An entry is a match, or one of the steps between matches: the player's start, and a season's.
# So the entry before a match always holds the state that the match began from. Entries are for
# showing and nothing is rated on from them, so single precision will do.
ENTRY = np.dtype(
    [
        ("match", "<i8"),
        ("time", "<f8"),
        ("outcome", "<i2"),
        ("place", "<i2"),
        ("side", "<i2"),
        ("chance", "<f4", len(CHANCE)),  # The side's expected score. NaN past two sides.
        ("shared", "<f4", _width(SHARED)),  # From before the match.
        ("row", "<f4", _width(ROW)),  # From after it.
    ]
)


class PlayerOutcome(IntEnum):
    NO_MATCH = 0
    SAT_OUT = 1
    LOSS = 2
    DRAW = 3
    WIN = 4


def rows_of(states: States, count: int) -> Floats:
    rows = np.zeros((count, _width(ROW)), "<f8")
    for key, state in states.items():
        rows[:, ROW[key]] = state.players
    return rows


def shared_of(states: States) -> dict[str, list[float]]:
    return {key: state.shared.tolist() for key, state in states.items()}


def state_of(rows: Floats, shared: Mapping[str, list[float]], key: str) -> RatingState:
    return RatingState(np.array(rows[:, ROW[key]], np.float64), np.array(shared[key], np.float64))


def unpack_rows(blobs: Iterable[bytes | memoryview]) -> Floats:
    return np.frombuffer(b"".join(blobs), "<f8").reshape(-1, _width(ROW))


def unpack_entries(blob: bytes | memoryview) -> Entries:
    return np.frombuffer(blob, ENTRY)
