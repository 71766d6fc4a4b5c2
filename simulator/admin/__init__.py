from simulator.admin import battles, simulations

__all__ = ["battles", "simulations"]
