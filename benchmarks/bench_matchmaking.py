"""The team balancer and the club night, beside the `trueskill` package's match quality."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice

import numpy as np
import trueskill

from benchmarks.harness import Figure, best_time
from ratings.matchmaking.rules.balancer import balance
from ratings.matchmaking.rules.pool import Pool
from ratings.matchmaking.rules.rounds import next_round
from ratings.matchmaking.rules.shapes import DOUBLES
from ratings.systems import Start, TrueSkill

PEER_SPLITS = 100
REPEATS = 7


def figures() -> Iterator[Figure]:
    peer = best_time(partial(peer_qualities, made_up_players(20)), REPEATS)

    def beside_peer(seconds: float) -> str:
        yardstick = f"`trueskill`'s time for the quality of {PEER_SPLITS} splits"
        return f"{seconds / peer:.2g}× {yardstick} ({1000 * seconds:.1f} ms)"

    ours = best_time(partial(make_teams, made_up_players(20), 2), REPEATS)
    yield Figure("Balance 20 players (92,378 splits)", beside_peer(ours), "under 1×", ours < peer)
    for work, run in [
        ("Balance 40 players in 4 teams", partial(make_teams, made_up_players(40), 4)),
        ("Draw doubles for 120 players on 30 courts", partial(draw, made_up_players(120), 30)),
    ]:
        yield Figure(work, beside_peer(best_time(run)))


def made_up_players(count: int) -> list[Start]:
    generator = np.random.default_rng(count)
    return [Start(mu=generator.normal(25, 5), sigma=generator.uniform(1, 4)) for _ in range(count)]


def pool_of(players: list[Start]) -> Pool:
    system = TrueSkill()
    return Pool.of(system, system.start(players), 0.0)


def make_teams(players: list[Start], teams: int) -> None:
    """From bare ratings to the alternatives on offer, with their chances and quality."""
    balance(pool_of(players), teams, [], np.random.default_rng(0))


def draw(players: list[Start], courts: int) -> None:
    next_round(pool_of(players), range(len(players)), [], DOUBLES, courts, np.random.default_rng(0))


def peer_qualities(players: list[Start]) -> None:
    ratings = [trueskill.Rating(player.mu, player.sigma) for player in players]
    rows = range(len(ratings))
    for team in islice(combinations(rows, len(rows) // 2), PEER_SPLITS):
        others = [ratings[row] for row in rows if row not in team]
        trueskill.quality([[ratings[row] for row in team], others])
