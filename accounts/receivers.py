"""How accounts answer the hooks of lower apps."""

from typing import Any

from django.contrib.sessions.models import Session
from django.dispatch import receiver
from django.utils import timezone

from core.bulk import delete_in_steps
from core.hooks import housekeeping


@receiver(housekeeping)
def forget_expired_sessions(**kwargs: Any) -> None:
    delete_in_steps(Session.objects.filter(expire_date__lt=timezone.now()))
