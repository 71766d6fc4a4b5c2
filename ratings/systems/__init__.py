"""Rating systems behind one interface."""

from collections.abc import Mapping

from ratings.systems.base import Predictor, System
from ratings.systems.blend import Blend
from ratings.systems.elo import Elo
from ratings.systems.explanations import Explanation, Reason, explain
from ratings.systems.glicko2 import Glicko2
from ratings.systems.history import Game, History, RatedSide, days
from ratings.systems.margin import Margin
from ratings.systems.parameters import Parameter
from ratings.systems.state import Advantages, RatingState, Shown, Start, Trace, are_too_few
from ratings.systems.strengths import Chances, Curve, Strengths
from ratings.systems.trueskill import TrueSkill

__all__ = [
    "PREDICTORS",
    "SYSTEMS",
    "Advantages",
    "Blend",
    "Chances",
    "Curve",
    "Elo",
    "Explanation",
    "Game",
    "Glicko2",
    "History",
    "Margin",
    "Parameter",
    "Predictor",
    "RatedSide",
    "RatingState",
    "Reason",
    "Shown",
    "Start",
    "Strengths",
    "System",
    "Trace",
    "TrueSkill",
    "are_too_few",
    "build_predictors",
    "days",
    "explain",
    "warm_up",
]

SYSTEMS: dict[str, type[System]] = {
    Elo.key: Elo,
    TrueSkill.key: TrueSkill,
    Glicko2.key: Glicko2,
    Margin.key: Margin,
}
# Whatever can forecast. The order is that of the columns in a stored row.
PREDICTORS: dict[str, type[Predictor]] = {**SYSTEMS, Blend.key: Blend}


def build_predictors(parameters: Mapping[str, Mapping[str, float]]) -> dict[str, Predictor]:
    """Build the predictors that are named, each with its parameters."""
    built = {key: kind(**parameters[key]) for key, kind in PREDICTORS.items() if key in parameters}
    if Blend.key in built:
        elo, trueskill = (
            kind(**parameters.get(kind.key, {})).values() for kind in (Elo, TrueSkill)
        )
        built[Blend.key] = Blend(elo["initial"], trueskill["mu"], trueskill["beta"])
    return built


def warm_up() -> None:
    """Compile every kernel, or load it from the cache."""
    sides = [RatedSide([0], place=1), RatedSide([1], place=2)]
    for kind in PREDICTORS.values():
        system = kind()
        state = system.newcomers(2)
        system.rate(state, History.of([Game(sides)]))
        system.strengths(state, sides, 0.0).chances()
