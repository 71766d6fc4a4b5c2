from simulator.models.battles import BattleRun, Method, SavedScenario

__all__ = ["BattleRun", "Method", "SavedScenario"]
