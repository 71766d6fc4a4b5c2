"""Derived ratings. Only `ratings.snapshots.services.editions` writes these rows."""

from django.db import models

from leagues.models import Discipline, HistoryPoint, Player
from leagues.models.leagues import random_token


class RatingSnapshot(models.Model):
    """One replay of a discipline, and the newest results that were rated on top of it.

    A long replay writes a draft in short transactions, and then makes it current in one.
    """

    class Stage(models.TextChoices):
        DRAFT = "draft"
        CURRENT = "current"
        DISCARDED = "discarded"

    discipline = models.ForeignKey(Discipline, models.CASCADE, related_name="editions")
    stage = models.CharField(max_length=10, choices=Stage)
    is_stale = models.BooleanField(default=False, help_text="History has changed under it.")
    # Unlike an id, this is never used again after a rollback or a restore, so caches can trust it.
    token = models.CharField(max_length=32, default=random_token)
    revision = models.PositiveBigIntegerField(default=0)
    parameters = models.JSONField(help_text="Of each system that it was rated with.")
    shared = models.JSONField(help_text="What each system has learned about the league itself.")
    # The last match that it holds, or the start of a later season.
    reaches_time = models.DateTimeField()
    reaches_match = models.PositiveBigIntegerField()

    class Meta:
        db_table = "ratings_edition"
        constraints = [
            models.UniqueConstraint(
                "discipline", condition=models.Q(stage="current"), name="one_current_edition"
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_stage_display()} ratings of {self.discipline}"

    @property
    def reaches(self) -> HistoryPoint:
        return HistoryPoint(self.reaches_time, self.reaches_match)


class PlayerRating(models.Model):
    """A player's state and curve under every system, as `snapshots.rules.packing` lays them out."""

    edition = models.ForeignKey(
        RatingSnapshot, models.CASCADE, related_name="records", db_index=False
    )
    # A stale edition may outlive a player who has been merged into another.
    player = models.ForeignKey(
        Player, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    revision = models.PositiveBigIntegerField(default=0, help_text="When it last changed.")
    row = models.BinaryField()
    curve = models.BinaryField()

    class Meta:
        db_table = "ratings_playerrecord"
        constraints = [models.UniqueConstraint("edition", "player", name="one_record_per_player")]
        indexes = [models.Index(fields=["edition", "revision"])]

    def __str__(self) -> str:
        return f"Ratings of player {self.player_id}"
