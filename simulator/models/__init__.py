from simulator.models.battles import BattleRun, Method, SavedScenario
from simulator.models.odds import CachedForecast
from simulator.models.simulations import Battle, Roster, Simulation

__all__ = [
    "Battle",
    "BattleRun",
    "CachedForecast",
    "Method",
    "Roster",
    "SavedScenario",
    "Simulation",
]
