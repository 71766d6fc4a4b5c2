"""A replay in the `trueskill` package, which is the yardstick of our own."""

from collections import defaultdict
from itertools import pairwise

import trueskill

from ratings.systems import History


def peer_replay(history: History) -> None:
    """Rate matches whose sides are single players."""
    ratings: dict[int, trueskill.Rating] = defaultdict(trueskill.Rating)
    players, places = history.player.tolist(), history.place.tolist()
    for first, last in pairwise(history.first_side.tolist()):
        field = players[first:last]
        rated = trueskill.rate([(ratings[player],) for player in field], places[first:last])
        ratings.update((player, rating) for player, (rating,) in zip(field, rated, strict=True))
