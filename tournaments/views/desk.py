"""The desk: calling matches to courts, and taking their results from the keyboard."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.authentication import account_of
from core.forms import is_confirmed, posted, refusals_on
from core.paging import page_of
from core.queries import number_in
from core.stale_forms import edit_form
from leagues.access import enter
from leagues.models import Role
from tournaments.formats.shorthand import read_shorthand
from tournaments.forms.results import ShorthandForm
from tournaments.forms.settings import CourtsForm
from tournaments.models import Fixture, Report, Tournament
from tournaments.presenters.boxes import FixtureBox
from tournaments.presenters.fixtures import described
from tournaments.presenters.tournament import Display
from tournaments.services.desk import desk_of, fill_courts
from tournaments.services.fixtures import record_result
from tournaments.services.loading import load
from tournaments.services.organising import update_tournament
from tournaments.views.fixtures import announce, blank_booking, book
from tournaments.views.shared import matches_search, show, tournament_view

ROWS_ON_A_PAGE = 40
LATEST_RESULTS = 8


@tournament_view(Role.SCORER)
def desk_page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if tournament.discipline.is_simulated:
        return redirect(tournament)

    def build(data: QueryDict | None) -> CourtsForm:
        return CourtsForm(data, initial={"courts": tournament.courts})

    if "courts" in request.POST:
        enter(request, tournament.league, Role.ORGANISER)
    data = posted(request, "courts")
    with edit_form(data, build, tournament.league, tournament) as courts, refusals_on(courts):
        if courts.is_valid():
            update_tournament(tournament, account_of(request), **courts.cleaned_data)
            return redirect("desk", tournament.pk)
    context: dict[str, Any] = {"courts": courts}
    failed_bookings = {}
    if "fixture" in request.POST:
        fixture = get_object_or_404(tournament.fixtures, pk=number_in(request.POST, "fixture"))
        form = book(request, fixture) if "book" in request.POST else _record(request, fixture)
        if not form.errors:
            return redirect("desk", tournament.pk)
        context |= {"failed": fixture, "errors": [e for each in form.errors.values() for e in each]}
        failed_bookings = {fixture: form} if "book" in request.POST else {}
    if tournament.has_started:
        context |= _queues(request, Display(load(tournament)))
        context["bookings"] = {f: blank_booking(f) for f in context["listed"]} | failed_bookings
    return show(request, tournament, "tournaments/desk.html", context)


@tournament_view(Role.SCORER)
@require_POST
def fill(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not fill_courts(tournament, account_of(request)):
        messages.info(request, "Nothing can be called now.")
    return redirect("desk", tournament.pk)


def _record(request: HttpRequest, fixture: Fixture) -> ShorthandForm:
    form = ShorthandForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            entry = read_shorthand(form.cleaned_data["result"], len(fixture.entrant_numbers))
            seen, confirmed = form.cleaned_data["seen"], is_confirmed(request)
            actor = account_of(request)
            announce(request, record_result(fixture, entry, actor, seen=seen, confirmed=confirmed))
    return form


def _queues(request: HttpRequest, display: Display) -> dict[str, Any]:
    def found(fixtures: Iterable[Fixture]) -> list[FixtureBox]:
        return [box for box in map(display.box, fixtures) if _is_wanted(request, box)]

    loaded = display.loaded
    desk = desk_of(loaded)
    held = dict(desk.held)
    page = page_of(request, found([*desk.playing, *desk.playable, *held]), ROWS_ON_A_PAGE)
    played = sorted(
        (f for f in loaded.fixtures.values() if f.result), key=_entry_order, reverse=True
    )
    reports = Report.objects.filter(fixture__tournament=loaded.tournament)
    return {
        "stage": display.current,
        "desk": desk,
        "page": page,
        "queues": [
            ("Playing now", [box for box in page.items if box.fixture.called_at]),
            ("Ready", [b for b in page.items if not (b.fixture.called_at or b.fixture in held)]),
            ("Waiting for a player", [box for box in page.items if box.fixture in held]),
        ],
        "held": held,
        "listed": [box.fixture for box in page.items],
        "reports": [
            described(report, loaded.entrants)
            for report in reports.select_related("fixture").order_by("pk")
        ],
        "latest": [display.box(fixture) for fixture in played[:LATEST_RESULTS]],
    }


def _entry_order(fixture: Fixture) -> tuple[float, int]:
    """An imported result has no time of entry, so its match's id stands in."""
    return fixture.entered_at.timestamp() if fixture.entered_at else 0, fixture.match_id or 0


def _is_wanted(request: HttpRequest, box: FixtureBox) -> bool:
    """A number is that of a match, as on its slip. Words are looked for in names and courts."""
    if number := number_in(request.GET, "q"):
        return number == box.number
    return matches_search(request, box.whereabouts, *(line.name for line in box.lines))
