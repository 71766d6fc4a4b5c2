from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leagues.models.leagues import League
from leagues.models.matches import Match
from leagues.models.players import Player


class Activity(models.Model):
    """One thing that happened in a league, as a code: see `leagues.activity`.

    So that a player can be anonymised, an entry names players by id: under `sides` or `players`.
    Only an entry about one `player` may hold that player's name.
    """

    class FormerActor(models.TextChoices):
        DELETED = "deleted", _("a deleted account")
        ANONYMISED = "anonymised", _("an anonymised account")

    league = models.ForeignKey(
        League, models.CASCADE, related_name="activity", verbose_name=_("league")
    )
    at = models.DateTimeField(_("at"), default=timezone.now)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    # Why a person's entry has no actor. An entry with neither is Tiltyard's own.
    former_actor = models.CharField(
        max_length=10, choices=FormerActor, blank=True, default="", db_default=""
    )
    code = models.CharField(max_length=250, editable=False)
    # What the code's sentence needs, such as a round's number, and the ids of what it is about.
    # Never a name.
    values = models.JSONField(default=dict, db_default={}, editable=False)
    match = models.ForeignKey(
        Match,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="activity",
        verbose_name=_("match"),
    )
    player = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="activity",
        verbose_name=_("player"),
    )
    before = models.JSONField(default=dict, blank=True)
    after = models.JSONField(default=dict, blank=True)

    class Meta:
        db_table = "tournaments_auditentry"
        ordering = ["-pk"]
        verbose_name = _("activity")
        verbose_name_plural = _("audit log")

    def __str__(self) -> str:
        return f"{self.actor_name}: {self.code}"

    @property
    def actor_name(self) -> str:
        return str(self.actor or self.get_former_actor_display() or _("Tiltyard"))
