from core.signals import housekeeping
from simulator.services.explorer import forget_old_charts

housekeeping.connect(forget_old_charts)
