"""What has been worked out about a tournament's odds. All of it can be worked out again."""

from django.db import models

from tournaments.models import Tournament


class CachedForecast(models.Model):
    """The latest answer to one question, and the tournament and ratings that it was true of."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="answers", db_index=False
    )
    question = models.CharField(max_length=60)
    revision = models.PositiveIntegerField()
    ratings = models.CharField(max_length=60)
    content = models.JSONField()
    answered_at = models.DateTimeField(auto_now=True)

    class Meta:
        db_table = "simulator_answer"
        constraints = [
            models.UniqueConstraint("tournament", "question", name="one_answer_per_question")
        ]

    def __str__(self) -> str:
        return f"{self.tournament}: {self.question}"
