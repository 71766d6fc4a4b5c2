from typing import Any

from django.contrib.auth.models import User
from django.dispatch import receiver

from accounts.setup import demo_requested
from core.signals import housekeeping
from tournaments import tasks
from tournaments.services.sheets.batches import clear_discarded_imports
from tournaments.services.sheets.uploads import discard_old_uploads


@receiver(demo_requested)
def build_demo_in_background(owner: User, **kwargs: Any) -> None:
    tasks.build_demo.enqueue(user=owner, key="demo")


@receiver(housekeeping)
def sweep_imports(**kwargs: Any) -> None:
    clear_discarded_imports()
    discard_old_uploads()
