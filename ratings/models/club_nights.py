"""A discipline's club nights. Their results are ordinary matches."""

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from leagues.models import Discipline, League, Match, Player
from ratings.matchmaking.rules.shapes import SHAPES

MAX_COURTS = 60
# People go home without pressing Finish, and next week must not carry on from their rests.
LAPSES_AFTER = timedelta(hours=18)


class ClubNight(models.Model):
    discipline = models.ForeignKey(Discipline, models.CASCADE, related_name="club_nights")
    shape = models.CharField(max_length=20, choices=[(name, name) for name in SHAPES])
    court_count = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField(help_text="Each draw puts it off.")

    class Meta:
        # Only one is under way at a time, so that one comes first.
        ordering = ["-ends_at", "-pk"]

    def __str__(self) -> str:
        return f"Club night of {self.started_at.astimezone(self.league.tzinfo):%Y-%m-%d}"

    def get_absolute_url(self) -> str:
        return reverse("past_night", args=[self.pk])

    @property
    def league(self) -> League:
        return self.discipline.league

    @property
    def is_over(self) -> bool:
        return self.ends_at <= timezone.now()

    @property
    def is_recent(self) -> bool:
        return timezone.now() < self.ends_at + LAPSES_AFTER


class Court(models.Model):
    """One match of one round."""

    night = models.ForeignKey(ClubNight, models.CASCADE, related_name="courts")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    reason = models.CharField(max_length=100)
    match = models.OneToOneField(Match, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["round", "number"]
        constraints = [
            models.UniqueConstraint("night", "round", "number", name="one_match_a_court")
        ]

    def __str__(self) -> str:
        return f"Round {self.round}, court {self.number}"


class Seat(models.Model):
    """Where a player is during a round. Without a court, they are resting."""

    night = models.ForeignKey(ClubNight, models.CASCADE, related_name="seats")
    round = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    court = models.ForeignKey(Court, models.CASCADE, null=True, blank=True, related_name="seats")
    side = models.PositiveSmallIntegerField(default=0)
    chance = models.FloatField(default=0, help_text="The side's, when the round was drawn.")

    def __str__(self) -> str:
        return f"Player {self.player_id} in round {self.round}"
