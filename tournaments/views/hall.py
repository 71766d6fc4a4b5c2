"""A tournament away from the phone: on the hall's screen, and on paper."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from core.paging import page_of
from core.query_strings import number_in
from leagues.access import Access
from tournaments.formats.progress import FixtureState
from tournaments.models import Tournament
from tournaments.presenters.kept_displays import display_of
from tournaments.presenters.slides import Slide, slides_of
from tournaments.presenters.tournament import TournamentDisplay
from tournaments.services.loading import load
from tournaments.svg.bracket import draw
from tournaments.svg.windows import Windows
from tournaments.views.shared import odds_for, render_page, tournament_view

# What fits a sheet of A4, and how much is sent to the printer at once.
ENTRANTS_ON_A_SHEET = 32
SHEETS_AT_ONCE = 9
PAIRINGS_AT_ONCE = 512
SLIPS_AT_ONCE = 64

SHEETS = {"bracket": _("Bracket"), "pairings": _("Pairings"), "slips": _("Slips")}


@tournament_view()
def hall_screen(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    display = display_of(tournament)
    context = slide_context(request, slides_of(display))
    # Players watch this screen, even when an organiser is signed in to it.
    context["odds"] = odds_for(display, Access(tournament.league, role=None))
    return render_page(request, tournament, "tournaments/hall.html", context)


def slide_context(request: HttpRequest, slides: Sequence[Slide]) -> dict[str, Any]:
    """Pick the slide that `?slide=` asks for, for a page that extends `screen.html`."""
    index = (number_in(request.GET, "slide") or 0) % len(slides)
    return {
        "slide": slides[index],
        "index": index,
        "count": len(slides),
        "next": (index + 1) % len(slides),
        "is_paused": "paused" in request.GET,
    }


@tournament_view()
def print_page(request: HttpRequest, tournament: Tournament, sheet: str) -> HttpResponse:
    if sheet not in SHEETS:
        raise Http404
    display = TournamentDisplay(load(tournament))
    context: dict[str, Any] = {"sheet": sheet, "title": SHEETS[sheet], "display": display}
    if not display.stages:
        return render_page(request, tournament, "tournaments/print.html", context)
    context["stage"] = stage = display.stage(number_in(request.GET, "stage"))
    if sheet == "bracket" and stage.is_bracket:
        windows = Windows(stage.state, ENTRANTS_ON_A_SHEET)
        context["page"] = page = page_of(request, windows.covering, SHEETS_AT_ONCE)
        context["parts"] = [(part, draw(stage.boxes, windows.slots(part))) for part in page.items]
    elif sheet != "bracket":
        number = None if stage.is_bracket else number_in(request.GET, "round")
        number = number or stage.round_in_play()
        states = (
            [FixtureState.READY] if sheet == "slips" or stage.is_bracket else list(FixtureState)
        )
        slots = [
            slot
            for slot in stage.slots
            if stage.state.progress[slot.number].state in states
            and (stage.is_bracket or slot.round == number)
        ]
        page = page_of(request, slots, SLIPS_AT_ONCE if sheet == "slips" else PAIRINGS_AT_ONCE)
        boxes = [stage.boxes.of(slot.number) for slot in page.items]
        context |= {"page": page, "round": number, "boxes": boxes}
    return render_page(request, tournament, "tournaments/print.html", context)
