"""The list of events, and creating one, changing its settings, copying it and deleting it."""

from datetime import datetime, time, timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.authentication import account_of
from core.forms import ask_first, posted, refusals_on
from core.paging import page_of
from core.query_strings import number_in
from core.stale_forms import edit_form
from events.forms.settings import CopyForm, EventForm, NewEventForm
from events.forms.times import SessionForm, session_forms
from events.forms.tournaments import minutes_field
from events.models import Event
from events.services import organising
from events.services.listing import events_of
from events.views.shared import event_view, render_page
from leagues.access import league_view
from leagues.models import League, Role

USUAL_HOURS = time(9), time(17)


@league_view()
def event_list(request: HttpRequest, league: League) -> HttpResponse:
    return render(request, "events/list.html", {"page": page_of(request, events_of(league), 30)})


@league_view(Role.ORGANISER)
def new_event(request: HttpRequest, league: League) -> HttpResponse:
    """Create an event. With `?tournament=`, it is the timetable of that tournament."""
    tournament = league.tournaments.filter(pk=number_in(request.GET, "tournament") or 0).first()
    day = max(
        timezone.localdate(tournament.starts_at if tournament else None), timezone.localdate()
    )
    opens, closes = (datetime.combine(day, clock, league.tzinfo) for clock in USUAL_HOURS)
    form, session = (
        NewEventForm(posted(request), league),
        SessionForm(posted(request), 1, (opens, closes)),
    )
    if tournament:
        form.initial.update(
            name=tournament.name, courts=tournament.courts or form.initial["courts"]
        )
        label, usual = _("Minutes for a match"), tournament.match_minutes
        form.fields["match_minutes"] = minutes_field(label, initial=usual)
    if all([form.is_valid(), session.is_valid()]):
        typed = form.cleaned_data
        with refusals_on(form):
            event = organising.create_event(
                league,
                sessions=[session.times] if session.times else [],
                actor=account_of(request),
                tournaments=[(tournament, typed.pop("match_minutes"))] if tournament else [],
                **typed,
            )
            return redirect("event_plan" if tournament else "event_tournaments", event.pk)
    context = {"form": form, "session": session, "tournament": tournament}
    return render(request, "events/new.html", context)


@event_view(Role.ORGANISER)
def change_settings(request: HttpRequest, event: Event) -> HttpResponse:
    def build(data: QueryDict | None) -> tuple[EventForm, list[SessionForm]]:
        return EventForm(data, event), session_forms(data, list(event.sessions.all()))

    with edit_form(posted(request), build, event.league, event) as (form, sessions):
        if all([form.is_valid(), *(each.is_valid() for each in sessions)]):
            with refusals_on(form):
                times = [each.times for each in sessions if each.times]
                actor = account_of(request)
                organising.update_event(event, actor, sessions=times, **form.cleaned_data)
                messages.success(request, _("The settings are saved."))
                return redirect("edit_event", event.pk)
            event.refresh_from_db()
    return render_page(request, event, "settings.html", {"form": form, "sessions": sessions})


@event_view(Role.ORGANISER)
def copy(request: HttpRequest, event: Event) -> HttpResponse:
    next_week = timezone.localdate(event.sessions.all()[0].start) + timedelta(weeks=1)
    form = CopyForm(posted(request), initial={"name": event.name, "day": next_week})
    if form.is_valid():
        with refusals_on(form):
            made = organising.copy_event(event, actor=account_of(request), **form.cleaned_data)
            messages.success(request, _("This is the copy. It has no timetable yet."))
            return redirect("event_tournaments", made.pk)
    return render_page(request, event, "copy.html", {"form": form})


@event_view(Role.ORGANISER)
@require_POST
def delete(request: HttpRequest, event: Event) -> HttpResponse:
    warning = _(
        "%(event)s goes for good, with its timetable, its contacts and its record of fees. "
        "Its tournaments stay, each on its own."
    )
    ask_first(request, warning % {"event": event})
    organising.delete_event(event, account_of(request))
    messages.success(request, _("%(event)s is deleted.") % {"event": event})
    return redirect("tournaments", event.league.slug)
