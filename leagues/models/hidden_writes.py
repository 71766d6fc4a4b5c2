"""The records of work that is written out of sight, and then published all at once."""

from datetime import timedelta
from typing import Self

from django.db import models
from django.utils import timezone

from leagues.models.leagues import League


class HiddenWrite(models.Model):
    """Hides some rows until it is published. See `leagues.services.hidden_writes`."""

    league: League | models.ForeignKey[League, League]
    heartbeat_at = models.DateTimeField(default=timezone.now)
    # It will never be published, and its rows wait to be erased.
    is_discarded = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @classmethod
    def under_way(cls) -> models.QuerySet[Self]:
        return cls._default_manager.filter(is_discarded=False)

    @classmethod
    def abandoned_after(cls) -> timedelta:
        """Return how long one may go without a heartbeat."""
        return timedelta(minutes=5)


class HiddenLeague(HiddenWrite):
    """Hides a whole league while it is written or erased. Publishing deletes this row."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="hidden")

    class Meta:
        db_table = "tournaments_draft"

    def __str__(self) -> str:
        return f"Hidden league {self.pk}"
