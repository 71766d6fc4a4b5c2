"""The courts of an event: which they are, what each is kept for, and their links."""

from collections.abc import Iterable, Mapping, Sequence

from django.contrib.auth.models import User

from core.bulk import update_rows
from core.rows import refresh
from events.activity import EventActivity
from events.models import Event, EventCourt
from events.services.loading import parts_of
from leagues.models import Court
from leagues.models.leagues import random_token
from leagues.services.editing import edit_league
from tournaments.models import Tournament
from tournaments.services.courts import set_courts

STREAM = "stream"


def use_courts(event: Event, courts: Sequence[Court]) -> None:
    """Make these the event's courts, in this order. Those that it had keep their links."""
    event.courts.exclude(court__in=courts).delete()
    had = {each.court_id: each for each in event.courts.all()}
    rows = [had.get(court.pk) or EventCourt(event=event, court=court) for court in courts]
    for position, row in enumerate(rows):
        row.position = position
    update_rows(EventCourt, ["position"], had.values())
    EventCourt.objects.bulk_create(row for row in rows if row.court_id not in had)
    share_courts(event)


def keep_courts(event: Event, uses: Mapping[int, str], actor: User | None = None) -> None:
    """Say what courts are for, by their ids: `STREAM`, a tournament's id, or nothing for all."""
    with edit_league(event.league, actor) as edit:
        tournaments = {str(part.tournament_id): part.tournament for part in parts_of(event)}
        rows = [row for row in event.courts.all() if row.court_id in uses]
        for row in rows:
            row.kept_for = tournaments.get(uses[row.court_id])
            row.is_for_stream = uses[row.court_id] == STREAM
        update_rows(EventCourt, ["kept_for_id", "is_for_stream"], rows)
        share_courts(event)
        edit.log(EventActivity.EVENT_CHANGED, after={"event": event.name})


def share_courts(event: Event, tournaments: Iterable[Tournament] = ()) -> None:
    """Give each tournament its courts of the event, so that its own desk offers the same."""
    courts = list(event.courts.select_related("court"))
    for tournament in tournaments or [part.tournament for part in parts_of(event)]:
        if courts:
            set_courts(tournament, [each.court for each in courts if each.is_for(tournament.pk)])


def change_links(row: EventCourt, actor: User | None = None, *, withdraw: bool = False) -> None:
    """End a court's links for its referee and its overlay, and make new ones unless withdrawing."""
    with edit_league(row.league, actor) as edit:
        refresh(row)
        row.referee_token = "" if withdraw else random_token()
        row.overlay_token = "" if withdraw else random_token()
        row.save()
        code = (
            EventActivity.COURT_LINKS_WITHDRAWN if withdraw else EventActivity.COURT_LINKS_REPLACED
        )
        edit.log(code, after={"event": row.event.name, "court": row.court.name})
