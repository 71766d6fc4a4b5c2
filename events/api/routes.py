"""The API's routes for events and their timetables."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Status
from ninja.pagination import paginate

from accounts.authentication import TOKEN_OR_VISITOR, account_of
from core.errors import Refusal
from events import tasks
from events.api.schemas import EventIn, EventOut, EventSummary, PlanningOut, TimetableOut
from events.models import Event
from events.presenters.event import EventDisplay, event_display
from events.presenters.lines import TimetableLine
from events.services.loading import parts_of
from events.services.organising import create_event
from events.services.planning import Approach
from jobs.models import Job
from leagues.access import access_of, fetch
from leagues.api.bodies import in_league_zone
from leagues.api.leagues import league_at
from leagues.models import League, Role
from tournaments.models import Tournament

router = Router(tags=["Events"])

Body = dict[str, Any]


def event_at(request: HttpRequest, event_id: int, role: Role | None = None) -> Event:
    return fetch(request, Event.objects.select_related("league"), role, pk=event_id)


@router.get("/leagues/{slug}/events", response=list[EventSummary], auth=TOKEN_OR_VISITOR)
@paginate
def list_events(request: HttpRequest, slug: str) -> QuerySet[Event]:
    """List the events, newest first."""
    return league_at(request, slug).events.all()


@router.post("/leagues/{slug}/events", response={201: EventOut})
def add_event(request: HttpRequest, slug: str, body: EventIn) -> Status[Body]:
    league = league_at(request, slug, Role.ORGANISER)
    event = create_event(
        league,
        body.name,
        [(in_league_zone(each.start), in_league_zone(each.end)) for each in body.sessions],
        account_of(request),
        courts=body.courts,
        tournaments=[
            (_tournament(league, each.id), each.match_minutes) for each in body.tournaments
        ],
        rest_minutes=body.rest_minutes,
    )
    return Status(201, _event(event))


@router.get("/events/{int:event_id}", response=EventOut, auth=TOKEN_OR_VISITOR)
def get_event(request: HttpRequest, event_id: int) -> Body:
    return _event(event_at(request, event_id))


@router.post("/events/{int:event_id}/timetable", response={202: PlanningOut})
def plan_timetable(request: HttpRequest, event_id: int, afresh: bool = False) -> Status[Body]:
    """Plan and publish, in a job. Unless `afresh`, few published matches move, and none earlier."""
    approach = Approach.AFRESH if afresh else Approach.FEWEST_MOVES
    tasks.start_publishing(
        event_at(request, event_id, Role.ORGANISER), approach, account_of(request)
    )
    return Status(202, {"detail": _("The timetable is being planned.")})


@router.get(
    "/events/{int:event_id}/timetable",
    response={200: TimetableOut, 202: PlanningOut},
    auth=TOKEN_OR_VISITOR,
)
def get_timetable(request: HttpRequest, event_id: int) -> Status[Body]:
    """Give the published timetable, or 202 while one is being planned."""
    # Asked first, so that what a finished job has published is in the answer.
    job = tasks.publishing_job(event_id)
    event = event_at(request, event_id)
    if job and not job.is_finished:
        return Status(202, {"detail": _("The timetable is being planned.")})
    shown, is_organiser = event_display(event), access_of(request).organise
    unplaced = [line for line in shown.lines if line.fixture.is_to_come and not line.booking]
    advice = shown.advice if is_organiser and unplaced and event.is_published else None
    timetable = {
        "bookings": [_booking(shown, line) for line in shown.booked],
        "unplaced": [_match(shown, line) for line in unplaced],
        "error": _error(job, event, as_organiser=is_organiser),
        "advice": list(map(str, [advice.cause, *advice.remedies])) if advice else [],
        "expected_end": shown.expected.end.likely if shown.expected.end else shown.booked_end,
    }
    return Status(200, timetable)


def _tournament(league: League, pk: int) -> Tournament:
    if tournament := league.tournaments.filter(pk=pk).first():
        return tournament
    raise Refusal(_("The league has no tournament %(id)s.") % {"id": pk}, field="tournaments")


def _event(event: Event) -> Body:
    tournaments = (part.tournament for part in parts_of(event))
    return {
        "id": event.pk,
        "name": event.name,
        "courts": list(event.courts.values_list("court__name", flat=True)),
        "sessions": list(event.sessions.values("start", "end")),
        "rest_minutes": event.rest_minutes,
        "tournaments": [{"id": t.pk, "match_minutes": t.match_minutes} for t in tournaments],
    }


def _error(job: Job | None, event: Event, *, as_organiser: bool) -> str | None:
    if not (job and job.error and job.arguments["times_published"] == event.times_published):
        return None
    # The reason can say when someone is absent.
    return str(job.error) if as_organiser else _("The last planning failed.")


def _match(shown: EventDisplay, line: TimetableLine) -> Body:
    return {
        "tournament": line.tournament.pk,
        "fixture": line.row and line.row.pk,
        "round": line.heading,
        "sides": line.sides,
        "players": [shown.loaded.players[person].name for person in line.fixture.people],
    }


def _booking(shown: EventDisplay, line: TimetableLine) -> Body:
    assert line.booking
    return _match(shown, line) | {
        "court": line.booking.court.name,
        "start": line.booking.start,
        "end": line.booking.end,
        "expected_start": line.start,
        "expected_range": line.expected and line.expected[1:],
        "referee": line.referee or None,
    }
