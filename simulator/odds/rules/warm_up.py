"""The smallest work that reaches all of the compiled code."""

import numpy as np

from ratings.systems import Curve, Strengths
from simulator.odds.rules.forecast import forecast
from simulator.odds.rules.match_model import RatedField
from tournaments.formats.layout import lay_out
from tournaments.formats.options import Format, Options


def warm_up() -> None:
    field = RatedField(range(1, 5), Strengths(np.ones((4, 4)), Curve(True, 0.0)))
    forecast(lay_out([Options(Format.SINGLE_ELIMINATION)], field.entrants), field)
    for kind in (Format.DOUBLE_ELIMINATION, Format.ROUND_ROBIN, Format.HEATS):
        forecast(lay_out([Options(kind)], field.entrants), field, runs=1)
