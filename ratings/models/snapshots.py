"""Derived ratings. Only `ratings.snapshots.services.updating` writes these rows.

Tables, columns and constraints keep the names that they were released with.
"""

from django.db import models
from django.utils.translation import gettext_lazy as _

from leagues.models import Discipline, HistoryPoint, Player
from leagues.models.leagues import random_token


class RatingSnapshot(models.Model):
    """One replay of a discipline, and the newest results that were rated on top of it.

    A long replay writes a draft in short transactions, and then makes it current in one.
    """

    class Stage(models.TextChoices):
        DRAFT = "draft", _("Draft")
        CURRENT = "current", _("Current")
        DISCARDED = "discarded", _("Discarded")

    discipline = models.ForeignKey(
        Discipline, models.CASCADE, related_name="rating_snapshots", verbose_name=_("discipline")
    )
    stage = models.CharField(_("stage"), max_length=10, choices=Stage)
    is_stale = models.BooleanField(
        _("is stale"), default=False, help_text=_("History has changed under it.")
    )
    # Unlike an id, this is never used again after a rollback or a restore, so caches can trust it.
    token = models.CharField(_("token"), max_length=32, default=random_token)
    revision = models.PositiveBigIntegerField(_("revision"), default=0)
    parameters = models.JSONField(
        _("parameters"), help_text=_("Of each system that it was rated with.")
    )
    shared = models.JSONField(
        _("shared"), help_text=_("What each system has learned about the league itself.")
    )
    # The last match that it holds, or the start of a later season.
    reaches_time = models.DateTimeField(_("reaches time"))
    reaches_match = models.PositiveBigIntegerField(_("reaches match"))

    # What it was rated from, so that its curves can be drawn: see `snapshots.services.curves`.
    blocks = models.JSONField(default=list, editable=False)
    starts = models.BinaryField(default=b"")
    seasons = models.JSONField(default=list, editable=False)
    # The spans of history whose matches have changed since.
    changes = models.JSONField(default=list, editable=False)

    class Meta:
        verbose_name = _("rating snapshot")
        verbose_name_plural = _("rating snapshots")
        db_table = "ratings_edition"
        constraints = [
            models.UniqueConstraint(
                "discipline", condition=models.Q(stage="current"), name="one_current_edition"
            )
        ]

    def __str__(self) -> str:
        return {
            self.Stage.DRAFT: _("Draft ratings of %(discipline)s"),
            self.Stage.CURRENT: _("Current ratings of %(discipline)s"),
            self.Stage.DISCARDED: _("Discarded ratings of %(discipline)s"),
        }[self.Stage(self.stage)] % {"discipline": self.discipline}

    @property
    def reaches(self) -> HistoryPoint:
        return HistoryPoint(self.reaches_time, self.reaches_match)


class HistoryBlock(models.Model):
    """Some consecutive matches, as `snapshots.rules.blocks` packs them. Snapshots list these."""

    token = models.CharField(max_length=32, primary_key=True, editable=False)
    discipline = models.ForeignKey(Discipline, models.CASCADE, related_name="+")
    made_for = models.PositiveBigIntegerField(help_text="The id of the first snapshot to list it.")
    matches = models.BinaryField()
    sides = models.BinaryField()
    appearances = models.BinaryField()

    def __str__(self) -> str:
        return self.token


class PlayerRating(models.Model):
    """A player's state under every predictor, as `snapshots.rules.packing` lays them out."""

    snapshot = models.ForeignKey(
        RatingSnapshot,
        models.CASCADE,
        related_name="player_ratings",
        db_column="edition_id",
        db_index=False,
    )
    # A stale snapshot may outlive a player who has been merged into another.
    player = models.ForeignKey(
        Player,
        models.DO_NOTHING,
        related_name="+",
        db_constraint=False,
        db_index=False,
        verbose_name=_("player"),
    )
    revision = models.PositiveBigIntegerField(default=0, help_text="When it last changed.")
    row = models.BinaryField()

    class Meta:
        verbose_name = _("player rating")
        verbose_name_plural = _("player ratings")
        db_table = "ratings_playerrecord"
        constraints = [models.UniqueConstraint("snapshot", "player", name="one_record_per_player")]
        indexes = [models.Index(fields=["snapshot", "revision"])]

    def __str__(self) -> str:
        return _("Ratings of player %(id)s") % {"id": self.player_id}
