"""Which of a snapshot's blocks still hold after some changes, and what must be read again."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ratings.snapshots.rules.blocks import Point

# From one point to another, both included.
Span = tuple[Point, Point]

FOREVER: Point = (2**62, 0)
MOST_SPANS_KEPT = 50


class Listed(NamedTuple):
    """A stored block. It covers what follows the block before it, up to its own last match."""

    token: str
    moment: int
    match_id: int

    @property
    def end(self) -> Point:
        return self.moment, self.match_id


class Gap(NamedTuple):
    """A stretch to read from the matches' own rows. None is the start or the end of history."""

    after: Point | None
    until: Point | None


def with_spans(known: Sequence[Span], new: Sequence[Span]) -> list[Span]:
    """Add to the spans that have changed. Too many become one that covers them all."""
    spans = sorted({*known, *new})
    if len(spans) > MOST_SPANS_KEPT:
        return [(spans[0][0], max(last for _first, last in spans))]
    return spans


def plan(index: Sequence[Listed], changed: Sequence[Span]) -> Iterator[Listed | Gap]:
    """Cover all of history, in order, with the blocks that still hold and the gaps between them."""
    previous: Point | None = None
    covered: Point | None = None
    # The last block is seldom full, so it is read again together with whatever follows it.
    for block in index[:-1]:
        if not any(
            first <= block.end and (previous is None or previous < last) for first, last in changed
        ):
            if previous != covered:
                yield Gap(covered, previous)
            yield block
            covered = block.end
        previous = block.end
    yield Gap(covered, None)
