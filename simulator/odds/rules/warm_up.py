"""The smallest work that reaches all of the compiled code."""

import numpy as np

from ratings.systems import Curve, Strengths
from simulator.odds.rules.forecast import forecast
from simulator.odds.rules.match_model import RatedField
from simulator.odds.rules.registry import SAMPLERS
from tournaments.formats.layout import lay_out


def warm_up() -> None:
    field = RatedField(range(1, 5), Strengths(np.ones((4, 4)), Curve(True, 0.0)))
    for kind in SAMPLERS:
        facts = lay_out([kind()], field.entrants)
        forecast(facts, field, runs=1)
        if SAMPLERS[kind].has_exact_odds:
            forecast(facts, field)
