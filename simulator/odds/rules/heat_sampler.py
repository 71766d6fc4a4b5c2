"""Free-for-all heats, sampled: each entrant performs around their skill, and the best is first."""

import math
from typing import cast

import numpy as np

from core.compiled import lean
from ratings.systems.history import Floats, Integers
from simulator.odds.rules.match_model import STAYING, MatchModel, RatedField
from simulator.odds.rules.sampler import Sampler
from simulator.odds.rules.stage_graph import StageGraph
from tournaments.formats.base import Format
from tournaments.formats.heats import Heats
from tournaments.formats.slots import NOBODY
from tournaments.formats.tables import heat_places

# The columns of the table of open heats.
START, SIZE, ROUND, PINNED = range(4)
# An entrant's record, in the order in which it ranks them. Counts of each place follow POINTS.
LAST_ROUND, LAST_PLACE, POINTS = range(3)
# Far beyond any performance, and still exact when a departure's turn is added.
OUT_OF_REACH = 1e15


class HeatSampler(Sampler):
    def __init__(
        self, graph: StageGraph, field: RatedField, model: MatchModel, winners: dict[int, int]
    ) -> None:
        self.graph, self.model = graph, model
        self.options = options = cast(Heats, graph.stage.facts.options)
        lines = [
            [graph.start[s.number], len(s.sources), s.round, field.row[winners.get(s.number)]]
            for s in graph.open
        ]
        self.heats = np.array(lines, np.int64).reshape(-1, 4)
        largest = max(len(slot.sources) for slot in graph.slots)
        self.points = np.array([options.points_for(p + 1) for p in range(largest)], np.float64)
        self.record = np.zeros((field.rows, POINTS + 1 + largest))
        unplayed = {slot.number for slot in graph.open}
        for slot, fixture in graph.stage.fixtures:
            if slot.number not in unplayed:
                for entrant, place in heat_places(fixture).items():
                    _add_heat(self.record[field.row[entrant]], self.points, slot.round, place or 0)

    def play(
        self, seeded: Integers, skills: Floats, generator: np.random.Generator
    ) -> tuple[Integers, Integers]:
        cells = self.graph.fresh_cells(seeded)
        luck = generator.standard_normal(cells.shape)
        records = np.tile(self.record, (len(cells), 1, 1))
        feed = np.array(self.graph.feed, np.int64)
        _play(self.model, self.heats, feed, self.points, skills, luck, cells, records)
        records[:, NOBODY] = -np.inf
        records = np.take_along_axis(records, seeded[:, :, None], axis=1).round(8)
        return cells, _ranks(records[:, :, POINTS:] if self.options.rounds else records)

    @staticmethod
    def points_range(options: Format, entrant: int, winner: int | None) -> tuple[float, float]:
        most = cast(Heats, options).points_for(1)
        return (most if winner == entrant else 0), most


def _ranks(records: Floats) -> Integers:
    """Places in each run, by the highest record read from the left."""
    order = np.lexsort(-records.transpose(2, 0, 1)[::-1])
    in_order = np.take_along_axis(records, order[:, :, None], axis=1)
    behind = (in_order != np.roll(in_order, 1, axis=1)).any(axis=2)
    places = np.empty_like(order)
    ahead = np.maximum.accumulate(behind * np.arange(order.shape[1]), axis=1)
    np.put_along_axis(places, order, ahead + 1, axis=1)
    return places


@lean
def _add_heat(record: Floats, points: Floats, round_number: int, place: int) -> None:
    """Add a heat to a record. Place 0 did not start."""
    record[LAST_ROUND] = round_number
    record[LAST_PLACE] = -place if place else -OUT_OF_REACH
    if place:
        record[POINTS] += points[place - 1]
        record[POINTS + place] += 1


@lean
def _play(
    model: MatchModel,
    heats: Integers,
    feed: Integers,
    points: Floats,
    skills: Floats,
    luck: Floats,
    cells: Integers,
    records: Floats,
) -> None:
    for run in range(len(cells)):
        # A cell's luck gives way to its occupant's performance once it has been used.
        at, shown = cells[run], luck[run]
        for heat in range(len(heats)):
            start, end = heats[heat, START], heats[heat, START] + heats[heat, SIZE]
            for cell in range(start, end):
                row = at[feed[cell]]
                performance = skills[run, row] + math.sqrt(model.variance[row]) * shown[cell]
                if model.left[row] != STAYING:
                    performance = model.left[row] - OUT_OF_REACH
                elif row == heats[heat, PINNED]:
                    performance = OUT_OF_REACH
                while cell > start and shown[cell - 1] < performance:
                    at[cell], shown[cell] = at[cell - 1], shown[cell - 1]
                    cell -= 1
                at[cell], shown[cell] = row, performance
            for cell in range(start, end):
                started = cell == start or model.left[at[cell]] == STAYING
                place = cell - start + 1 if started else 0
                _add_heat(records[run, at[cell]], points, heats[heat, ROUND], place)
