"""An event's timetable, and the scores of the matches that are on."""

from typing import NamedTuple

from django.db import models

from events.models.events import Event
from leagues.models import Court
from leagues.rules.names import MAX_NAME_LENGTH
from tournaments.models import Fixture, Tournament

MAX_LABEL_LENGTH = 30


class BookingKey(NamedTuple):
    """A tournament's id, a stage's number, and the `label` of a `DrawnFixture` in it."""

    tournament: int
    stage: int
    label: str

    def __str__(self) -> str:
        return "-".join(map(str, self))


class Booking(models.Model):
    """A fixture's court, start and end, in the published timetable or in its draft.

    It names its fixture by a key, since it is made before the draw or the round is stored. Once
    that is, the fixture carries a copy of its published court and start.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="bookings")
    is_draft = models.BooleanField()
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+", db_index=False)
    stage = models.PositiveSmallIntegerField()
    label = models.CharField(max_length=MAX_LABEL_LENGTH, editable=False)

    court = models.ForeignKey(Court, models.RESTRICT, related_name="+")
    start = models.DateTimeField()
    end = models.DateTimeField()
    is_pinned = models.BooleanField(default=False)
    # A name from the event's list, or the number of an entrant of the same tournament.
    referee_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    referee_number = models.PositiveIntegerField(null=True, blank=True)
    # The event's `times_published` when it last moved. Calendars go by it.
    sequence = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "tournament", "is_draft", "stage", "label", name="one_booking_a_fixture"
            )
        ]

    def __str__(self) -> str:
        return str(self.key)

    @property
    def key(self) -> BookingKey:
        return BookingKey(self.tournament_id, self.stage, self.label)


class RunningScore(models.Model):
    """What a referee has counted so far. It is no result, and holds for one `revision` only."""

    fixture = models.OneToOneField(Fixture, models.CASCADE, primary_key=True, related_name="+")
    revision = models.PositiveIntegerField()
    # Both sides' points in each game. The last is being played.
    games = models.JSONField(editable=False)

    def __str__(self) -> str:
        return " ".join(f"{first}-{second}" for first, second in self.games)
