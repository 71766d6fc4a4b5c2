from simulator.tasks import battles

__all__ = ["battles"]
