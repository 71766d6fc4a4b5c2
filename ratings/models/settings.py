"""What organisers choose about a discipline's ratings."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from core.stored import load
from leagues.models import Discipline, League, Player
from ratings.seasons.rules.season_rules import SeasonRules
from ratings.systems import SYSTEMS

SYSTEM_CHOICES = [(key, kind.label) for key, kind in SYSTEMS.items()]


class RatingSettings(models.Model):
    """A discipline that has no row has the defaults."""

    discipline = models.OneToOneField(
        Discipline, models.CASCADE, primary_key=True, related_name="rating_settings"
    )
    # By system and name, and only where they differ from the default.
    parameters = models.JSONField(default=dict, blank=True)
    ranking = models.CharField(
        "rank by",
        max_length=20,
        choices=SYSTEM_CHOICES,
        default="elo",
        help_text="The system that the leaderboard opens with, and that seeds tournaments.",
    )
    forecasting = models.CharField(
        "forecast by",
        max_length=20,
        choices=SYSTEM_CHOICES,
        default="trueskill",
        help_text="The system behind chances, suggested matches and tournament odds.",
    )
    least_matches = models.PositiveIntegerField(
        "matches to be ranked",
        default=5,
        validators=[MinValueValidator(1), MaxValueValidator(10_000)],
        help_text="With fewer, a player is provisional.",
    )
    most_days_away = models.PositiveIntegerField(
        "days until inactive",
        default=180,
        validators=[MinValueValidator(1), MaxValueValidator(365_000)],
        help_text="Counted back from the latest match that anyone played.",
    )

    class Meta:
        verbose_name_plural = "rating settings"

    def __str__(self) -> str:
        return f"Rating settings of {self.discipline}"


class Season(models.Model):
    """It lasts until the next one starts."""

    discipline = models.ForeignKey(Discipline, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=100)
    starts_at = models.DateTimeField()
    keep = models.FloatField(
        default=1.0,
        validators=[MinValueValidator(0), MaxValueValidator(1)],
        help_text="The share of what players have gained or lost that they carry into it.",
    )
    settings_before = models.JSONField(
        default=dict,
        editable=False,
        help_text="What the play before it ended with, and is judged by.",
    )

    class Meta:
        ordering = ["starts_at"]
        constraints = [
            models.UniqueConstraint("discipline", "starts_at", name="one_season_at_a_time")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """A season with no row stands for the play before the first one."""
        if self.pk is None:
            query = {"discipline": self.discipline.slug}
            return reverse("earliest_season", args=[self.league.slug], query=query)
        return reverse("season", args=[self.pk])

    @property
    def league(self) -> League:
        return self.discipline.league

    @property
    def kind_of_start(self) -> str:
        return {0.0: "fresh", 1.0: "kept"}.get(self.keep, "softened")

    @property
    def rules_before(self) -> SeasonRules:
        return load(SeasonRules, self.settings_before)


class SeasonStartingRating(models.Model):
    """A player's starting rating as it was when the play before a season ended."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="starts_before")
    player = models.ForeignKey(Player, models.CASCADE, related_name="season_starts")
    elo = models.FloatField(null=True)
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("season", "player", name="one_start_before_a_season")
        ]

    def __str__(self) -> str:
        return f"Starting rating of {self.player} before {self.season}"


class Tier(models.Model):
    """A name for the ratings from `floor` up to the next tier's, on one system's scale."""

    discipline = models.ForeignKey(Discipline, models.CASCADE, related_name="tiers")
    system = models.CharField(max_length=20, choices=SYSTEM_CHOICES)
    name = models.CharField(max_length=30)
    floor = models.FloatField()

    class Meta:
        ordering = ["-floor"]
        constraints = [
            models.UniqueConstraint("discipline", "system", "floor", name="one_tier_per_floor")
        ]

    def __str__(self) -> str:
        return self.name
