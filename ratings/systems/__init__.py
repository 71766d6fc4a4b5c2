"""Rating systems behind one interface."""

from ratings.systems.base import System
from ratings.systems.elo import Elo
from ratings.systems.explanations import Explanation, Reason, explain
from ratings.systems.glicko2 import Glicko2
from ratings.systems.history import Game, History, RatedSide, days
from ratings.systems.margin import Margin
from ratings.systems.parameters import Parameter
from ratings.systems.state import RatingState, Shown, Start, Trace
from ratings.systems.strengths import Chances, Curve, Strengths
from ratings.systems.trueskill import TrueSkill

__all__ = [
    "SYSTEMS",
    "Chances",
    "Curve",
    "Elo",
    "Explanation",
    "Game",
    "Glicko2",
    "History",
    "Margin",
    "Parameter",
    "RatedSide",
    "RatingState",
    "Reason",
    "Shown",
    "Start",
    "Strengths",
    "System",
    "Trace",
    "TrueSkill",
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


def warm_up() -> None:
    """Compile every kernel, or load it from the cache."""
    sides = [RatedSide([0], place=1), RatedSide([1], place=2)]
    for kind in SYSTEMS.values():
        system = kind()
        state = system.newcomers(2)
        system.rate(state, History.of([Game(sides)]))
        system.strengths(state, sides, 0.0).chances()
