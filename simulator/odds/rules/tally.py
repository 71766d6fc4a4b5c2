"""The chances that both methods add up, by row."""

from collections.abc import Iterable

import numpy as np

from ratings.systems.history import Integers
from simulator.odds.rules.stage_graph import Goal

# A field up to this size has a chance for every place. A larger one shares the lower places out.
EVERY_PLACE = 24


def place_bands(entrants: int) -> list[int]:
    """The best place of each band. The wide ones are those of a double elimination: 17, 25, 33…"""
    if entrants <= EVERY_PLACE:
        return list(range(1, entrants + 1))
    wide = [size * 2**power + 1 for power in range(entrants.bit_length()) for size in (16, 24)]
    return [*range(1, 17), *(place for place in wide if place <= entrants)]


class PlaceTally:
    def __init__(self, rows: int, goals: Iterable[Goal]) -> None:
        self.bands = place_bands(rows - 1)
        self.title = np.zeros(rows)
        self.reach = {goal: np.zeros(rows) for goal in goals}
        self.places = np.zeros((rows, len(self.bands)))

    def add_places(self, rows: Integers, places: Integers, weights: np.ndarray) -> None:
        band_of = np.searchsorted(self.bands, np.arange(len(self.title)), side="right") - 1
        cells = (rows * len(self.bands) + band_of[places]).ravel()
        added = np.bincount(cells, weights.ravel(), self.places.size)
        self.places += added.reshape(self.places.shape)
