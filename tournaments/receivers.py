from typing import Any

from django.contrib.auth.models import User
from django.dispatch import receiver

from accounts.setup import demo_requested
from tournaments import tasks


@receiver(demo_requested)
def build_demo_in_background(owner: User, **kwargs: Any) -> None:
    tasks.build_demo.enqueue(user=owner, key="demo")
