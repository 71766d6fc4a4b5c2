from simulator.models.battles import BattleRun, Method, SavedScenario
from simulator.models.odds import Answer
from simulator.models.simulations import Battle, Roster, Simulation

__all__ = ["Answer", "Battle", "BattleRun", "Method", "Roster", "SavedScenario", "Simulation"]
