from django.db import models

from leagues.models import Import, Match
from leagues.rules.results import MAX_EVENT_LENGTH, MAX_ROUND_LENGTH


class ReplacedResult(models.Model):
    """What a match said before an import corrected it, so that the import can be undone."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="replaced_results")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    # Free text has its own columns, where anonymising finds it.
    event = models.CharField(max_length=MAX_EVENT_LENGTH, blank=True)
    round = models.CharField(max_length=MAX_ROUND_LENGTH, blank=True)
    values = models.JSONField()

    class Meta:
        db_table = "tournaments_replacedresult"

    def __str__(self) -> str:
        return f"Match {self.match_id} before {self.batch}"
