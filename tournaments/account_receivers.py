"""How leagues let accounts be made, and follow one that is deleted or loses its rights."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models.signals import pre_delete, pre_save
from django.dispatch import receiver

from accounts.access import invitation_checks
from tournaments.models import AuditEntry
from tournaments.services.invitations import is_working
from tournaments.services.members import renew_links_known_to

RIGHTS = ("is_active", "is_superuser")

invitation_checks.append(is_working)


@receiver(pre_delete, sender=User)
def follow_deletion(instance: User, **kwargs: Any) -> None:
    renew_links_known_to(instance)
    AuditEntry.objects.filter(actor=instance).update(former_actor=AuditEntry.FormerActor.DELETED)


@receiver(pre_save, sender=User)
def follow_loss_of_rights(instance: User, raw: bool, update_fields: Any, **kwargs: Any) -> None:
    saved = [right for right in RIGHTS if update_fields is None or right in update_fields]
    stored = None if raw or not saved else User.objects.filter(pk=instance.pk).first()
    if stored and any(getattr(stored, right) and not getattr(instance, right) for right in saved):
        renew_links_known_to(stored)
