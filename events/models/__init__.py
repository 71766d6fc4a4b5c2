from events.models.bookings import Booking, RunningScore
from events.models.events import Event, EventCourt, EventSession, EventTournament
from events.models.sign_ups import Absence, Answer, EventEntry, EventSignUp

__all__ = [
    "Absence",
    "Answer",
    "Booking",
    "Event",
    "EventCourt",
    "EventEntry",
    "EventSession",
    "EventSignUp",
    "EventTournament",
    "RunningScore",
]
