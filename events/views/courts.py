"""An event's courts: what each is kept for, its links, and closing it on the day."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.authentication import account_of
from core.forms import ask_first, posted, refusals_on
from core.links import previous_page
from core.paging import page_of
from core.stale_forms import edit_form
from events.forms.settings import CourtUsesForm
from events.models import Event, EventCourt
from events.services import courts
from events.services.loading import parts_of
from events.views.shared import event_view, render_page
from leagues.access import row_view
from leagues.models import Role
from leagues.services.courts import update_court

EVENT_COURTS = EventCourt.objects.select_related("event__league", "court")
# Each has a QR code to draw.
COURTS_ON_A_PAGE = 32


@event_view(Role.ORGANISER)
def court_list(request: HttpRequest, event: Event) -> HttpResponse:
    def build(data: QueryDict | None) -> CourtUsesForm:
        return CourtUsesForm(data, page.items, [part.tournament for part in parts_of(event)])

    page = page_of(request, event.courts.select_related("court"), COURTS_ON_A_PAGE)
    with edit_form(posted(request), build, event.league, *page.items) as form, refusals_on(form):
        if form.is_valid():
            courts.keep_courts(event, form.uses, account_of(request))
            messages.success(request, _("Saved."))
            return redirect(request.get_full_path())
    return render_page(request, event, "courts.html", {"form": form, "page": page})


@row_view(EVENT_COURTS, Role.ORGANISER)
@require_POST
def change_court(request: HttpRequest, row: EventCourt) -> HttpResponse:
    actor, pressed = account_of(request), request.POST
    if "close" in pressed or "open" in pressed:
        update_court(row.court, actor, is_closed="close" in pressed)
    else:
        if row.referee_token:
            warning = _("The present links of %(court)s stop working, and so does its QR code.")
            ask_first(request, warning % {"court": row})
        courts.change_links(row, actor, withdraw="withdraw" in pressed)
        return redirect("event_courts", row.event_id)
    return redirect(previous_page(request))
