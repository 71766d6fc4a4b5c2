import threading
from typing import Any

from celery.signals import celeryd_init

from core.signals import housekeeping
from jobs.models import Queue
from simulator.battle.warm_up import warm_up
from simulator.services.explorer import forget_old_charts

housekeeping.connect(forget_old_charts)


@celeryd_init.connect
def compile_battles(options: dict[str, Any], **kwargs: Any) -> None:
    """Only workers run a battle's compiled code, so the site starts without waiting for it."""
    if Queue.LONG in options["queues"]:
        threading.Thread(target=warm_up, daemon=True).start()
