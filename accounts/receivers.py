"""How accounts answer the hooks of lower apps, and Django's signals."""

from typing import Any

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from accounts.services import forget_other_addresses
from core.bulk import delete_in_steps
from core.hooks import housekeeping


@receiver(housekeeping)
def forget_expired_sessions(**kwargs: Any) -> None:
    delete_in_steps(Session.objects.filter(expire_date__lt=timezone.now()))


@receiver(post_save, sender=User)
def follow_address(instance: User, created: bool, update_fields: Any, **kwargs: Any) -> None:
    """Keep allauth's rows in step with an address that a page or the admin site has changed."""
    if not created and (update_fields is None or "email" in update_fields):
        forget_other_addresses(instance)
