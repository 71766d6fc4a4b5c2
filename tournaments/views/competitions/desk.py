"""The desk: calling matches to courts, and taking their results from the keyboard."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.authentication import account_of
from core.forms import is_confirmed, posted, refusals_on
from core.paging import page_of
from core.queries import number_in
from tournaments.access import enter
from tournaments.display.boxes import FixtureBox
from tournaments.display.fixtures import described
from tournaments.display.tournament import Display
from tournaments.formats.shorthand import read_shorthand
from tournaments.forms.competitions.bookings import BookingForm
from tournaments.forms.competitions.results import ShorthandForm
from tournaments.forms.competitions.settings import CourtsForm
from tournaments.models import Fixture, Report, Role, Tournament
from tournaments.services.desk import desk_of, fill_courts
from tournaments.services.fixtures import record_result
from tournaments.services.loading import load
from tournaments.services.organising import update_tournament
from tournaments.views.competitions.fixtures import announce, book
from tournaments.views.competitions.shared import matches_search, show, tournament_view

ROWS_ON_A_PAGE = 40
LATEST_RESULTS = 8


@tournament_view(Role.SCORER)
def desk_page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if tournament.discipline.is_simulated:
        return redirect(tournament)
    courts = CourtsForm(posted(request, "courts"), initial={"courts": tournament.courts})
    context: dict[str, Any] = {"courts": courts}
    if courts.is_valid():
        enter(request, tournament.league, Role.ORGANISER)
        with refusals_on(courts):
            update_tournament(tournament, account_of(request), **courts.cleaned_data)
            return redirect("desk", tournament.pk)
    elif "fixture" in request.POST:
        fixture = get_object_or_404(tournament.fixtures, pk=number_in(request.POST, "fixture"))
        form = _book(request, fixture) if "book" in request.POST else _record(request, fixture)
        if not form.errors:
            return redirect("desk", tournament.pk)
        context |= {"failed": fixture, "errors": [e for each in form.errors.values() for e in each]}
    if tournament.has_started:
        context |= _queues(request, Display(load(tournament)))
    return show(request, tournament, "desk", context)


@tournament_view(Role.SCORER)
@require_POST
def fill(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not fill_courts(tournament, account_of(request)):
        messages.info(request, "Nothing can be called now.")
    return redirect("desk", tournament.pk)


def _book(request: HttpRequest, fixture: Fixture) -> BookingForm:
    form = BookingForm(request.POST, fixture)
    if form.is_valid():
        with refusals_on(form):
            book(request, fixture, form)
    return form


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
    played = sorted(loaded.fixtures.values(), key=lambda fixture: -(fixture.match_id or 0))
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
        "latest": [display.box(fixture) for fixture in played[:LATEST_RESULTS] if fixture.result],
    }


def _is_wanted(request: HttpRequest, box: FixtureBox) -> bool:
    """A number is that of a match, as on its slip. Words are looked for in names and courts."""
    if number := number_in(request.GET, "q"):
        return number == box.slot.number
    return matches_search(request, box.whereabouts, *(line.name for line in box.lines))
