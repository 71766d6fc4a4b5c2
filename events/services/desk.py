"""An event's desk: the order of play over all its tournaments, and filling its free courts."""

from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from core.errors import Conflict
from core.messages import gettext as _
from core.rows import refresh
from events.models import Event
from events.services.loading import EventFixture, LoadedEvent, load_event
from leagues.models import Court
from leagues.services.courts import courts_in_use
from leagues.services.editing import edit_league
from tournaments.formats.progress import FixtureState
from tournaments.models import Fixture
from tournaments.services.desk import GRACE, call, fixture_by_player
from tournaments.services.fixtures import check_seen


def turn_of(loaded: LoadedEvent, fixture: EventFixture) -> tuple[float, ...]:
    """Sort what is on court first, and the rest by its published time and then by its round."""
    booking = loaded.published.get(fixture.key)
    due = booking.start.timestamp() if booking else float("inf")
    return not fixture.is_called, due, fixture.key.stage, fixture.drawn.slot.round


def resting_until(loaded: LoadedEvent, now: datetime) -> dict[int, datetime]:
    """Say when each player who has just come off court will have had their rest."""
    rest = timedelta(minutes=loaded.event.rest_minutes)
    ends = sorted(
        (each.row.played_until + rest, person)
        for each in loaded.fixtures
        if each.row and each.row.played_until and each.row.played_until + rest > now
        for person in each.people
    )
    return {person: until for until, person in ends}


def call_as_seen(
    fixture: Fixture, actor: User | None, *, court: Court | None, seen: int, confirmed: bool
) -> None:
    """Call a match, unless it has changed or another desk has just sent it somewhere else."""
    with edit_league(fixture.league, actor, part=fixture.tournament.part):
        refresh(fixture)
        check_seen(fixture, seen)
        if fixture.called_at and court and fixture.court != court:
            raise Conflict(_("This match has just been called elsewhere. Look at it again."))
        call(fixture, court, actor, confirmed=confirmed)


def fill_courts(event: Event, actor: User | None = None) -> list[EventFixture]:
    """Call what is due to its booked court or, with no timetable, what is next to any free one."""
    with edit_league(event.league, actor):
        loaded, now = load_event(event), timezone.now()
        in_use = courts_in_use(event.league)
        free = [c for c in loaded.courts if not (c.court.is_closed or c.court_id in in_use)]
        busy = {player.pk for player in fixture_by_player(Fixture.objects.called(event.league))}
        busy.update(resting_until(loaded, now))
        called = []
        to_come = [fixture for fixture in loaded.fixtures if fixture.is_to_come]
        for fixture in sorted(to_come, key=lambda fixture: turn_of(loaded, fixture)):
            row, booking = fixture.row, loaded.published.get(fixture.key)
            if not (row and row.state == FixtureState.READY and busy.isdisjoint(fixture.people)):
                continue
            if event.is_published:
                is_due = booking and booking.start <= now + GRACE
                courts = [c for c in free if booking and is_due and c.court_id == booking.court_id]
            elif row.starts_at and row.starts_at > now:
                continue
            else:
                courts = [each for each in free if each.is_for(fixture.key.tournament)]
            if courts:
                call(row, courts[0].court, actor)
                free.remove(courts[0])
                busy.update(fixture.people)
                called.append(fixture)
    return called
