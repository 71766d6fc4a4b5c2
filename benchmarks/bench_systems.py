"""How fast each system replays a history, beside the `trueskill` package on the same matches."""

from collections.abc import Iterator

import numpy as np

from benchmarks.harness import Figure, best_time
from benchmarks.peer_ratings import peer_replay
from ratings.snapshots.rules.blocks import MATCHES_IN_A_BLOCK
from ratings.snapshots.rules.replay import BLOCKS_AT_ONCE
from ratings.systems import (
    PREDICTORS,
    Game,
    History,
    Predictor,
    RatedSide,
    TrueSkill,
    warm_up,
)

PLAYERS = 1000
REPEATS = 15
MATCHES_AT_ONCE = BLOCKS_AT_ONCE * MATCHES_IN_A_BLOCK


def figures() -> Iterator[Figure]:
    warm_up()
    for shape, sides, target in [("1v1", 2, 1000), ("free-for-alls of 8", 8, 100)]:
        history = made_up_history(100_000 // sides, sides)
        sample = history.between(0, 400 // sides)
        peer = best_time(lambda sample=sample: peer_replay(sample), REPEATS) / sample.matches
        for kind in PREDICTORS.values():
            ours = replay_time(kind(), history) / history.matches
            work = f"{kind.label} replay, {shape}"
            measured = f"{peer / ours:,.0f}× `trueskill` ({1 / ours:,.0f} matches a second)"
            if kind is TrueSkill:
                yield Figure(work, measured, f"{target:,}×", peer / ours >= target)
            else:
                yield Figure(work, measured)


def replay_time(system: Predictor, history: History) -> float:
    """As the site draws curves: in batches, giving every player's rating after every match."""

    def replay() -> None:
        state = system.newcomers(PLAYERS)
        for start in range(0, history.matches, MATCHES_AT_ONCE):
            system.rate(state, history.between(start, start + MATCHES_AT_ONCE))

    return best_time(replay, REPEATS)


def made_up_history(matches: int, sides: int) -> History:
    generator = np.random.default_rng(0)
    skills = generator.normal(size=PLAYERS)
    games = []
    for hour in range(matches):
        field = generator.choice(PLAYERS, sides, replace=False)
        places = 1 + generator.normal(-skills[field]).argsort().argsort()
        lineups = [RatedSide([player], place) for player, place in zip(field, places, strict=True)]
        games.append(Game(lineups, hour / 24))
    return History.of(games)
