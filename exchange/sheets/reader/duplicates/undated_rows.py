"""Compares a file without dates with the earlier ones.

Such a row says nothing of when it was played, and Ana may beat Ben every week. So a row is known
only by its place in a file that begins with all the rows of an earlier one. Where a file is nearly
such a one, only the organiser can tell whether it is that file, mended.
"""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from math import log, perm
from typing import NamedTuple

from exchange.sheets.reader.duplicates.comparisons import (
    FileRows,
    Stored,
    details_differ,
    differs_in_one_player,
    names_now,
    reads_anew,
    was_misdecoded,
)

# So many rows of each file are compared at a time, since the work grows with the square.
WINDOW = 200
# Fewer rows than this may repeat in the same order by chance.
MIN_ROWS_IN_COMMON = 3
# In a small club even more may. These are the odds against chance that make a file worth a
# question. Rows that may stand anywhere have many more ways to agree.
ODDS_IN_PLACE, ODDS_ANYWHERE = 3000, 1_000_000
# About how many scores a match between two players is likely to have.
LIKELY_SCORES = 10

Pairs = dict[int, Stored]
WithSides = Callable[[list[Stored]], list[Stored]]


class EarlierFile(NamedTuple):
    matches: list[Stored]
    # Otherwise these are only the matches that a file added, and others may have come before them.
    is_whole: bool


class NearCopy(NamedTuple):
    same: Pairs
    changed: Pairs


def known_start(rows: FileRows, order: Sequence[int], files: list[EarlierFile]) -> Pairs:
    """Pair the rows that repeat the longest earlier file that this one begins with."""

    def goes_on_with(start: int, matches: list[Stored]) -> bool:
        return start + len(matches) <= len(order) and all(
            _is_same(rows, order[at], stored) for at, stored in enumerate(matches, start)
        )

    joined: list[Stored] = []
    for file in files:
        if not file.is_whole and goes_on_with(len(joined), file.matches):
            joined += file.matches
    whole = (file.matches for file in files if file.is_whole and goes_on_with(0, file.matches))
    longest = max([joined, *whole], key=len)
    return dict(zip(order, longest, strict=False))


def near_copy(
    rows: FileRows, order: Sequence[int], files: list[EarlierFile], known: Pairs, load: WithSides
) -> NearCopy:
    """Pair the rows beyond the known ones with earlier files that they mostly repeat in order."""
    found = NearCopy({}, {})
    taken = {stored.id for stored in known.values()}
    # Of the versions of a growing file the longest comes first, and otherwise the oldest file.
    for file in sorted(files, key=lambda file: -len(file.matches) if file.is_whole else 0):
        left = [i for i in order if not (i in known or i in found.same or i in found.changed)]
        rest = [stored for stored in file.matches if stored.id not in taken]
        if left and rest and (copy := _Alignment(rows, left, rest, file, load).near_copy()):
            found.same.update(copy.same)
            found.changed.update(copy.changed)
            taken |= {stored.id for pairs in copy for stored in pairs.values()}
    return found


def _is_same(rows: FileRows, index: int, stored: Stored) -> bool:
    if rows.fingerprints[index] == stored.fingerprint:
        return not details_differ(rows, rows[index], stored)
    # It may have been corrected on the site, and in the file likewise.
    return (
        stored.is_edited
        and rows[index].discipline == stored.discipline
        and rows.lineup(rows[index].result) == rows.lineup(stored.result)
    )


class _Alignment:
    """Lays some rows beside the matches of an earlier file that are not yet accounted for."""

    def __init__(
        self,
        rows: FileRows,
        left: list[int],
        rest: list[Stored],
        file: EarlierFile,
        load: WithSides,
    ) -> None:
        self._rows, self._left, self._rest, self._load = rows, left, rest, load
        self._is_whole, self._size = file.is_whole, len(file.matches)
        self._known = len(file.matches) - len(rest)

    def near_copy(self) -> NearCopy | None:
        return self._in_place() or self._shifted()

    def _in_place(self) -> NearCopy | None:
        """Align the files, if every row stands where it stood and most are unchanged."""
        if len(self._left) < len(self._rest):
            return None
        pairs = list(zip(self._left, self._rest, strict=False))
        same = {index: stored for index, stored in pairs if _is_same(self._rows, index, stored)}
        if self._is_whole and not (same or self._known or self._has_accents):
            return None
        others = [pair for pair in pairs if pair[0] not in same]
        if not all(map(self._is_similar, *self._loaded(others[:3]))):
            return None
        changed = dict(zip(*self._loaded(others), strict=True))
        if not all(map(self._is_similar, changed, changed.values())):
            return None
        misread = sum(map(self._was_misread, changed, changed.values()))
        reversed_scores = sum(map(self._has_score_reversed, changed, changed.values()))
        common = self._known + len(same) + misread + reversed_scores
        # A changed row agrees in about half of what it says.
        is_telling = misread or self._beats_chance((common + self._size) / 2, ODDS_IN_PLACE)
        return NearCopy(same, changed) if 3 * common >= 2 * self._size and is_telling else None

    def _shifted(self) -> NearCopy | None:
        """Align the files, where rows have been put in or taken out, or this one stops short."""
        equal = [(at, to) for at, to in self._equal_positions() if self._is_same_at(at, to)]
        if self._is_whole and self._known + len(equal) < MIN_ROWS_IN_COMMON:
            return None
        similar = list(self._similar_positions(equal))
        same = {self._left[at]: self._rest[to] for at, to in equal}
        changed = {self._left[at]: stored for at, stored in similar}
        positions = sorted(at for at, _ in (*equal, *similar))
        common = self._known + len(same) + sum(map(self._was_misread, changed, changed.values()))
        if not positions:
            return None
        is_dense = 2 * len(positions) > positions[-1] - positions[0]
        is_start = equal == [(at, at) for at in range(len(self._left))]
        is_most = (is_start and not self._known) or (4 * common >= 3 * self._size and is_dense)
        is_telling = common >= MIN_ROWS_IN_COMMON and self._beats_chance(common, ODDS_ANYWHERE)
        if (is_most and is_telling) or self._fills_gaps(common, positions):
            return NearCopy(same, changed)
        return None

    def _beats_chance(self, rows_in_common: float, odds: int) -> bool:
        players, first = len(self._rows.everyone), self._rows.matches[0].result
        is_scored = first.games or first.sides[0].score is not None
        kinds_of_row = perm(players, len(self._rows.players(first))) * (
            LIKELY_SCORES if is_scored else 1
        )
        return rows_in_common * log(kinds_of_row) >= log(odds)

    def _fills_gaps(self, common: int, positions: list[int]) -> bool:
        """Whether this is a file that was imported before, with rows that were then left out."""
        if self._is_whole or common < self._size:
            return False
        start = positions[0] if len(positions) > 1 else 0
        between = set(range(start, positions[-1])) - set(positions)
        return all(reads_anew(self._rows[self._left[at]]) for at in between)

    def _equal_positions(self) -> Iterator[tuple[int, int]]:
        ours = [self._rows.fingerprints[index] for index in self._left]
        theirs = [stored.fingerprint for stored in self._rest]
        at = to = 0
        while at < len(ours) and to < len(theirs):
            if ours[at] == theirs[to]:
                yield at, to
                at, to = at + 1, to + 1
                continue
            # The first rows may lie anywhere, as when the file joins several earlier ones.
            ahead = ours[at : at + WINDOW * (1 if to else 50)]
            matcher = SequenceMatcher(None, ahead, theirs[to : to + WINDOW], autojunk=False)
            blocks = matcher.get_matching_blocks()[:-1]
            near = [block for block in blocks if block.b < WINDOW // 2] or blocks[:1]
            for a, b, size in near:
                yield from ((at + a + step, to + b + step) for step in range(size))
            if not near or 4 * sum(block.size for block in blocks) < len(theirs[to : to + WINDOW]):
                return
            at, to = at + near[-1].a + near[-1].size, to + near[-1].b + near[-1].size

    def _similar_positions(self, equal: list[tuple[int, int]]) -> Iterator[tuple[int, Stored]]:
        """Find the changed rows that lie between the equal ones."""
        ends = [(-1, -1), *equal, (len(self._left), len(self._rest))]
        for (at, to), (next_at, next_to) in pairwise(ends):
            gap = self._rest[to + 1 : next_to][:WINDOW] if next_at > at + 1 else []
            for stored in self._load(gap):
                ahead = range(at + 1, min(next_at, at + WINDOW))
                fitting = (each for each in ahead if self._is_similar(self._left[each], stored))
                if (found := next(fitting, None)) is not None:
                    yield found, stored
                    at = found

    def _is_same_at(self, at: int, to: int) -> bool:
        return _is_same(self._rows, self._left[at], self._rest[to])

    def _loaded(self, pairs: list[tuple[int, Stored]]) -> tuple[list[int], list[Stored]]:
        return [index for index, _ in pairs], self._load([stored for _, stored in pairs])

    @property
    def _has_accents(self) -> bool:
        return not all(map(str.isascii, self._rows.everyone))

    def _is_similar(self, index: int, stored: Stored) -> bool:
        rows, row = self._rows, self._rows[index]
        if row.discipline != stored.discipline:
            return self._was_misread(index, stored)
        return (
            rows.players(row.result) == rows.players(stored.result)
            or differs_in_one_player(rows, row, stored)
            or names_now(rows, row, stored) is not None
            or was_misdecoded(rows, row, stored)
        )

    def _has_score_reversed(self, index: int, stored: Stored) -> bool:
        """Whether the scores are swapped: the commonest slip, and unlikely by chance."""
        new, old = self._rows.matches[index].result, stored.result
        scores = [side.score for side in new.sides]
        is_reversed = scores[::-1] == [side.score for side in old.sides] != scores
        return is_reversed and self._rows.players(new) == self._rows.players(old)

    def _was_misread(self, index: int, stored: Stored) -> bool:
        """Whether the row may be unchanged, and only read otherwise than it was."""
        rows, row = self._rows, self._rows[index]
        if row.discipline != stored.discipline:
            is_merged = stored.is_legacy and "discipline" in rows.fields
            return is_merged and rows.lineup(row.result) == rows.lineup(stored.result)
        if stored.is_legacy and rows.players(row.result) == rows.players(stored.result):
            is_regrouped = len(row.result.sides) != len(stored.result.sides)
            return reads_anew(row) or is_regrouped or row.result.rated != stored.result.rated
        return was_misdecoded(rows, row, stored)
