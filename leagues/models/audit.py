from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from leagues.models.leagues import League
from leagues.models.matches import Match
from leagues.models.players import Player


class AuditEntry(models.Model):
    """Who changed what, from what.

    So that a player can be anonymised, an entry names players by id: under `sides` or `players`.
    Only an entry about one `player` may hold that player's name.
    """

    class FormerActor(models.TextChoices):
        DELETED = "deleted", "a deleted account"
        ANONYMISED = "anonymised", "an anonymised account"

    league = models.ForeignKey(League, models.CASCADE, related_name="audit_entries")
    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    # Why a person's entry has no actor. An entry with neither is Tiltyard's own.
    former_actor = models.CharField(
        max_length=10, choices=FormerActor, blank=True, default="", db_default=""
    )
    action = models.CharField(max_length=250)
    match = models.ForeignKey(
        Match, models.SET_NULL, null=True, blank=True, related_name="audit_entries"
    )
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="audit_entries"
    )
    before = models.JSONField(default=dict, blank=True)
    after = models.JSONField(default=dict, blank=True)

    class Meta:
        db_table = "tournaments_auditentry"
        ordering = ["-pk"]
        verbose_name_plural = "audit log"

    def __str__(self) -> str:
        return f"{self.actor_name} {self.action}"

    @property
    def actor_name(self) -> str:
        return str(self.actor or self.get_former_actor_display() or "Tiltyard")
