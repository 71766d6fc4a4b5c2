from django.db import models
from django.utils import timezone

from leagues.models.leagues import League


class Draft(models.Model):
    """Marks a league that is being written or erased. Nobody sees it while this row exists."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="draft")
    # Emptied once the league is given up, so that it can never be published half erased.
    heartbeat_at = models.DateTimeField(default=timezone.now, null=True)

    class Meta:
        db_table = "tournaments_draft"

    def __str__(self) -> str:
        return f"Draft league {self.pk}"
