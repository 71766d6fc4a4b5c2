"""Lists of a league's events."""

from django.db.models import Case, F, Max, Min, QuerySet, When
from django.utils import timezone

from events.models import Event
from events.services.problems import OVER_AFTER
from leagues.models import League


def events_of(league: League, *, only_current: bool = False) -> QuerySet[Event]:
    """List those that are on or to come, the soonest first, and then the past, the latest first."""
    events = league.events.annotate(start=Min("sessions__start"), end=Max("sessions__end"))
    since = timezone.now() - OVER_AFTER
    soonest = Case(When(end__gte=since, then=F("start"))).asc(nulls_last=True)
    events = events.filter(end__gte=since) if only_current else events
    return events.order_by(soonest, "-start").prefetch_related("sessions", "parts__tournament")
