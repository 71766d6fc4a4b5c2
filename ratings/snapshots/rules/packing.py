"""The layout of what is stored for a player: a row of every predictor's state, and a start."""

from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise

import numpy as np

from ratings.systems import PREDICTORS, RatingState, Start
from ratings.systems.history import Floats

States = dict[str, RatingState]

_EDGES = [0, *accumulate(kind.columns for kind in PREDICTORS.values())]
# Every predictor has its columns, which hold zeros while it is switched off.
ROW = {key: slice(*edges) for key, edges in zip(PREDICTORS, pairwise(_EDGES), strict=True)}
WIDTH = _EDGES[-1]

# NaN stands for a value that is left out.
_START = np.dtype([("player", "<i8"), ("values", "<f8", len(Start._fields))])


def rows_of(states: States, count: int) -> Floats:
    rows = np.zeros((count, WIDTH), "<f8")
    for key, state in states.items():
        rows[:, ROW[key]] = state.players
    return rows


def shared_of(states: States) -> dict[str, list[float]]:
    return {key: state.shared.tolist() for key, state in states.items()}


def state_of(rows: Floats, shared: Mapping[str, list[float]], key: str) -> RatingState:
    return RatingState(np.array(rows[:, ROW[key]], np.float64), np.array(shared[key], np.float64))


def unpack_rows(blobs: Iterable[bytes | memoryview]) -> Floats:
    return np.frombuffer(b"".join(blobs), "<f8").reshape(-1, WIDTH)


def pack_starts(starts: Mapping[int, Start]) -> bytes:
    return np.array(sorted(starts.items()), _START).tobytes()


def unpack_starts(blob: bytes | memoryview) -> dict[int, Start]:
    packed = np.frombuffer(blob, _START)
    values = np.where(np.isnan(packed["values"]), None, packed["values"])  # type: ignore[call-overload]
    return dict(zip(packed["player"].tolist(), map(Start._make, values.tolist()), strict=True))
