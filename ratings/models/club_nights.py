"""A discipline's club nights. Their results are ordinary matches."""

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leagues.models import Court, Discipline, League, Match, Player
from ratings.matchmaking.rules.reasons import CLOSENESS_LABELS, NOVELTY_LABELS, court_reason
from ratings.matchmaking.rules.shapes import SHAPE_LABELS

MAX_COURTS = 60
# People go home without pressing Finish, and next week must not carry on from their rests.
LAPSES_AFTER = timedelta(hours=18)


class ClubNight(models.Model):
    discipline = models.ForeignKey(
        Discipline, models.CASCADE, related_name="club_nights", verbose_name=_("discipline")
    )
    shape = models.CharField(_("shape"), max_length=20, choices=SHAPE_LABELS)
    court_count = models.PositiveSmallIntegerField(_("court count"))
    started_at = models.DateTimeField(_("started at"), default=timezone.now)
    ends_at = models.DateTimeField(_("ends at"), help_text=_("Each draw puts it off."))

    class Meta:
        verbose_name = _("club night")
        verbose_name_plural = _("club nights")
        # Only one is under way at a time, so that one comes first.
        ordering = ["-ends_at", "-pk"]

    def __str__(self) -> str:
        day = self.started_at.astimezone(self.league.tzinfo).date()
        return _("Club night of %(day)s") % {"day": day}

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


class NightCourt(models.Model):
    """One match of one round."""

    night = models.ForeignKey(ClubNight, models.CASCADE, related_name="courts")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    # Without one, it goes by its number.
    league_court = models.ForeignKey(
        Court, models.RESTRICT, null=True, blank=True, related_name="+"
    )
    # Why the match was drawn. `reason` holds only the text of an older row that fits no code.
    closeness = models.CharField(max_length=20, choices=CLOSENESS_LABELS, blank=True)
    novelty = models.CharField(max_length=20, choices=NOVELTY_LABELS, blank=True)
    reason = models.CharField(max_length=100, blank=True)
    match = models.OneToOneField(Match, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        db_table = "ratings_court"
        ordering = ["round", "number"]
        constraints = [
            models.UniqueConstraint("night", "round", "number", name="one_match_a_court")
        ]

    def __str__(self) -> str:
        if self.league_court:
            return _("Round %(round)s, %(court)s") % {
                "round": self.round,
                "court": self.league_court,
            }
        return _("Round %(round)s, court %(number)s") % {"round": self.round, "number": self.number}

    @property
    def reason_text(self) -> str:
        return court_reason(self.closeness, self.novelty) if self.closeness else self.reason


class Seat(models.Model):
    """Where a player is during a round. Without a court, they are resting."""

    night = models.ForeignKey(ClubNight, models.CASCADE, related_name="seats")
    round = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    court = models.ForeignKey(
        NightCourt, models.CASCADE, null=True, blank=True, related_name="seats"
    )
    side = models.PositiveSmallIntegerField(default=0)
    chance = models.FloatField(default=0, help_text="The side's, when the round was drawn.")

    def __str__(self) -> str:
        return _("Player %(id)s in round %(round)s") % {"id": self.player_id, "round": self.round}
