"""The demo's club night, caught in its second round."""

import random

import numpy as np

from ratings.services.club_nights import Plan, draw_round, record_result
from tournaments.demo.leagues import PADDLERS, TABLE_TENNIS
from tournaments.models import League

PRESENT = 11
COURTS = 4


def hold_club_night(leagues: dict[str, League], rng: random.Random) -> None:
    singles = leagues[TABLE_TENNIS].disciplines.all()[0]
    names = rng.sample(PADDLERS, PRESENT)
    generator = np.random.default_rng(rng.getrandbits(32))
    for after, finished in enumerate([COURTS, 1]):
        courts = draw_round(singles, Plan(after, names, "Singles", COURTS), generator)
        for court in courts[:finished]:
            scores = rng.sample([11, rng.randint(5, 9)], 2)
            record_result(singles, court, [(None, score) for score in scores])
