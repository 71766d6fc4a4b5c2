"""A stretch of history, packed so that it is stored and read as a few runs of bytes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratings.systems import History
from ratings.systems.history import SECONDS_A_DAY, Floats, Integers

Records = NDArray[np.void]
# A point of history: microseconds since 1970, and a match's id.
Point = tuple[int, int]

MATCHES_IN_A_BLOCK = 2048

MATCH = np.dtype(
    [("id", "<i8"), ("moment", "<i8"), ("importance", "<f8"), ("sides", "<i4"), ("at_home", "?")]
)
# Higher is better in `score` and in `points`, which are those of a series' games. NaN is none.
SIDE = np.dtype([("score", "<f8"), ("points", "<f8"), ("place", "<i2"), ("players", "<i4")])
APPEARANCE = np.dtype([("player", "<i8"), ("weight", "<f8")])


class Block(NamedTuple):
    """Matches in the order of play. Each counts its sides, and each side its appearances."""

    matches: Records
    sides: Records
    appearances: Records

    @classmethod
    def from_bytes(cls, *parts: bytes | memoryview) -> "Block":
        return cls(*map(np.frombuffer, parts, (MATCH, SIDE, APPEARANCE)))

    @classmethod
    def join(cls, blocks: Sequence["Block"]) -> "Block":
        return cls.from_bytes(*joined_bytes(blocks))

    @property
    def end(self) -> Point:
        last = self.matches[-1]
        return int(last["moment"]), int(last["id"])

    @property
    def is_full(self) -> bool:
        return len(self.matches) >= MATCHES_IN_A_BLOCK

    @property
    def times(self) -> Floats:
        return self.matches["moment"] / 1e6 / SECONDS_A_DAY

    def split(self) -> Iterator["Block"]:
        """Cut it into full blocks, and a last one of what is left."""
        return self.cut([*range(0, len(self.matches), MATCHES_IN_A_BLOCK), len(self.matches)])

    def cut(self, matches: Sequence[int]) -> Iterator["Block"]:
        """Yield the matches between each two of these rising positions."""
        sides = np.concatenate(([0], np.cumsum(self.matches["sides"])))[matches]
        appearances = np.concatenate(([0], np.cumsum(self.sides["players"])))[sides]
        for starts, stops in pairwise(zip(matches, sides, appearances, strict=True)):
            yield Block(*(part[a:b] for part, a, b in zip(self, starts, stops, strict=True)))

    def history(self, player_ids: Integers) -> History:
        """Unpack it, naming each player by their place among these rising ids."""
        matches, sides, appearances = self
        return History.from_arrays(
            time=self.times,
            at_home=matches["at_home"],
            importance=matches["importance"],
            side_counts=matches["sides"],
            place=sides["place"],
            score=sides["score"],
            points=sides["points"],
            player_counts=sides["players"],
            player=_places(appearances["player"], player_ids),
            weight=appearances["weight"],
        )


def joined_bytes(blocks: Sequence[Block]) -> Iterator[bytes]:
    """Join each part of some blocks. As records, NumPy would copy each field on its own."""
    for part in range(len(Block._fields)):
        yield b"".join(block[part].data for block in blocks)


def players_in(blocks: Iterable[Block], also: Iterable[int] = ()) -> Integers:
    """Return the rising ids of everyone in these blocks, and of some others."""
    ids = np.concatenate([np.fromiter(also, np.int64), *(b.appearances["player"] for b in blocks)])
    if not len(ids) or np.ptp(ids) > len(ids):
        return np.unique(ids)
    lowest = ids.min()  # Counting is much quicker than sorting, where the ids lie close together.
    return np.flatnonzero(np.bincount(ids - lowest)) + lowest


def _places(ids: Integers, among: Integers) -> Integers:
    if not len(ids) or among[-1] - among[0] > 4 * len(ids):
        return np.searchsorted(among, ids)
    table = np.empty(among[-1] - among[0] + 1, np.int64)
    table[among - among[0]] = np.arange(len(among))
    return table[ids - among[0]]
