from simulator.admin import battles

__all__ = ["battles"]
