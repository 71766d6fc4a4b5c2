"""What the API takes and gives of events."""

from datetime import datetime

from ninja import Field, Schema

from events.models.events import MAX_REST_MINUTES
from events.services.event_settings import MAX_SESSIONS
from events.services.tournaments import MAX_TOURNAMENTS
from leagues.api.bodies import Body, TimeIn
from tournaments.models.tournaments import MAX_MATCH_MINUTES


class SessionBody(Body):
    start: TimeIn = Field(description="Without an offset, it is by the league's clocks.")
    end: TimeIn


class EventTournamentBody(Body):
    id: int = Field(ge=1, lt=2**63)
    match_minutes: int | None = Field(None, ge=1, le=MAX_MATCH_MINUTES)


class EventIn(Body):
    name: str
    courts: list[str] = Field([], description="A new name becomes a court of the league.")
    sessions: list[SessionBody] = Field(max_length=MAX_SESSIONS)
    rest_minutes: int = Field(10, ge=0, le=MAX_REST_MINUTES)
    tournaments: list[EventTournamentBody] = Field([], max_length=MAX_TOURNAMENTS)


class EventSummary(Schema):
    id: int
    name: str


class EventOut(EventSummary):
    courts: list[str]
    sessions: list[SessionBody]
    rest_minutes: int
    tournaments: list[EventTournamentBody]


class UnplacedOut(Schema):
    tournament: int
    fixture: int | None = Field(description="Null until its draw or its Swiss round is stored.")
    round: str
    sides: list[str]
    players: list[str] = Field(description="Those who are known so far.")


class BookingOut(UnplacedOut):
    court: str
    start: datetime
    end: datetime
    expected_start: datetime = Field(description="For a match that was called, when it was.")
    expected_range: tuple[datetime, datetime] | None = Field(
        description="Holds four times in five."
    )
    referee: str | None


class TimetableOut(Schema):
    bookings: list[BookingOut]
    unplaced: list[UnplacedOut]
    error: str | None = Field(description="Why the last planning failed.")
    advice: list[str] = Field(description="For organisers: why it does not fit, and what would.")
    expected_end: datetime | None


class PlanningOut(Schema):
    detail: str
