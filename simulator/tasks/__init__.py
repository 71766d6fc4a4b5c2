from simulator.tasks import battles, odds, simulations

__all__ = ["battles", "odds", "simulations"]
