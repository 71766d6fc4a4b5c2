"""Short ways to write results, and a Swiss that plays itself."""

import random

from tournaments.formats.pairings import Kind, Pairing
from tournaments.formats.scoring import Scoring
from tournaments.formats.swiss import pair_swiss


def beat(winner, loser, number=1, **details):
    return Pairing(number, winner, loser, Kind.PLAYED, winner, **details)


def drew(first, second, number=1, **details):
    return Pairing(number, first, second, Kind.PLAYED, **details)


def at_random(boards, number, rng, forfeits=0.0):
    return [
        Pairing(number, board.first, kind=Kind.BYE)
        if board.second is None
        else Pairing(
            number,
            board.first,
            board.second,
            Kind.FORFEIT if rng.random() < forfeits else Kind.PLAYED,
            rng.choice([board.first, board.first, board.second, board.second, None]),
        )
        for board in boards
    ]


def played_swiss(size, rounds, seed=0):
    rng = random.Random(seed)
    pairings = []
    for number in range(1, rounds + 1):
        boards = pair_swiss(range(1, size + 1), pairings, Scoring(), rounds=rounds)
        pairings += at_random(boards, number, rng)
    return pairings


def untidy_swiss(size, rounds, seed):
    """With forfeits, requested byes of each kind, and rounds that some simply miss."""
    rng = random.Random(seed)
    entrants = range(1, size + 1)
    pairings = []
    for number in range(1, rounds + 1):
        absent = rng.sample(entrants, rng.randrange(4))
        boards = pair_swiss(entrants, pairings, Scoring(), absent=absent)
        pairings += at_random(boards, number, rng, forfeits=0.15)
        kinds = [Kind.HALF_BYE, Kind.ZERO_BYE, Kind.FULL_BYE]
        pairings += [Pairing(number, entrant, kind=rng.choice(kinds)) for entrant in absent[1:]]
    return pairings
