"""Rating a whole history, a stretch at a time, so that it is never all unpacked at once."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ratings.lab.rules.timeline import SeasonStart, Timeline
from ratings.snapshots.rules.blocks import Block, players_in
from ratings.snapshots.rules.packing import States
from ratings.systems import History, Predictor, RatingState, Start
from ratings.systems.history import Integers

BLOCKS_AT_ONCE = 16


class LoadedHistory(NamedTuple):
    """A timeline, with the ids of its matches and of the players in its state's rows."""

    timeline: Timeline
    match_ids: Integers
    player_ids: Integers  # In rising order.


class Stretch(NamedTuple):
    """Some matches, and the start of a season if one follows them."""

    history: History
    match_ids: Integers
    season: SeasonStart | None = None


@dataclass(frozen=True)
class PackedHistory:
    """All that ratings are derived from, besides their parameters."""

    blocks: Sequence[Block]
    starts: Mapping[int, Start]  # By player id, for those who have one.
    seasons: Sequence[SeasonStart] = ()

    @cached_property
    def player_ids(self) -> Integers:
        """The rising ids of everyone who has a match or a starting rating."""
        return players_in(self.blocks, self.starts)

    @cached_property
    def start_of_each(self) -> list[Start]:
        newcomer = Start()
        return [self.starts.get(player_id, newcomer) for player_id in self.player_ids.tolist()]

    def before(self, time: float) -> "PackedHistory":
        counts = [(block, int(np.searchsorted(block.times, time))) for block in self.blocks]
        blocks = [next(block.cut([0, count])) for block, count in counts if count]
        return PackedHistory(blocks, self.starts, [s for s in self.seasons if s.time < time])

    def unpack(self) -> LoadedHistory:
        whole = Block.join(self.blocks)
        timeline = Timeline(whole.history(self.player_ids), self.start_of_each, self.seasons)
        return LoadedHistory(timeline, whole.matches["id"].copy(), self.player_ids)

    def stretches(self) -> Iterator[Stretch]:
        """Unpack it in order, stopping at each season that softens the ratings."""
        waiting = deque(season for season in self.seasons if season.keep < 1)
        for first in range(0, max(len(self.blocks), 1), BLOCKS_AT_ONCE):
            block = Block.join(self.blocks[first : first + BLOCKS_AT_ONCE])
            history, ids, done = block.history(self.player_ids), block.matches["id"], 0
            is_last = first + BLOCKS_AT_ONCE >= len(self.blocks)
            while waiting and (is_last or waiting[0].time <= history.time[-1]):
                stop = int(np.searchsorted(history.time, waiting[0].time))
                yield Stretch(history.between(done, stop), ids[done:stop], waiting.popleft())
                done = stop
            yield Stretch(history.between(done, history.matches), ids[done:])


def replay(
    past: PackedHistory,
    predictors: Mapping[str, Predictor],
    states: States | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> States:
    """Rate from the players' starts, or on from `states`. A row is one of `past.player_ids`."""
    states = dict(states or {key: p.start(past.start_of_each) for key, p in predictors.items()})
    done, total = 0, sum(len(block.matches) for block in past.blocks)
    for history, _ids, season in past.stretches():
        for key, predictor in predictors.items():
            predictor.rate(states[key], history, keep_rows=False)
            if season:
                states[key] = predictor.softened(states[key], past.start_of_each, season.keep)
        done += history.matches
        progress(done, total)
    return states


def states_before(
    past: PackedHistory, predictor: Predictor, points: Sequence[tuple[float, int]]
) -> Iterator[RatingState]:
    """Yield the state before each of these rising points, which are a time and a match's id.

    Each state is advanced in place to make the next.
    """
    state, waiting = predictor.start(past.start_of_each), deque(points)
    for history, ids, season in past.stretches():
        done = 0
        while waiting:
            time, match_id = waiting[0]
            stop = int(np.sum((history.time < time) | ((history.time == time) & (ids < match_id))))
            if stop == history.matches and not (season and time < season.time):
                break
            predictor.rate(state, history.between(done, stop), keep_rows=False)
            done = stop
            waiting.popleft()
            yield state
        if not waiting:
            return
        predictor.rate(state, history.between(done, history.matches), keep_rows=False)
        if season:
            state = predictor.softened(state, past.start_of_each, season.keep)
    yield from (state for _point in waiting)
