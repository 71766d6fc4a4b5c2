"""Tables with their tie-breaks and crosstables, and everyone's place."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.text import slugify

from core.csv_files import Cell, csv_chunks
from core.downloads import csv_download
from core.errors import Refusal
from core.paging import page_of
from core.queries import number_in
from tournaments.models import Tournament
from tournaments.presenters.stages import StageDisplay
from tournaments.presenters.tournament import Display
from tournaments.services.loading import load
from tournaments.views.draws import chosen_tables
from tournaments.views.shared import own_entrants, show, tournament_view

# The largest round robin fits.
LINES_ON_A_PAGE = 128
RECORD = ("played", "wins", "draws", "losses", "byes")


@tournament_view()
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    display = Display(load(tournament))
    context: dict[str, Any] = {"display": display}
    if own := own_entrants(request, tournament):
        context["followed"] = own[0].number
    if tournament.has_started and (stage := _chosen_stage(request, display)):
        context |= {"stage": stage, **chosen_tables(request, stage, None)}
        pages = [page_of(request, table.lines, LINES_ON_A_PAGE) for table in context["tables"]]
        context |= {"pages": list(zip(context["tables"], pages, strict=True)), "page": pages[0]}
    elif tournament.has_started:
        context["page"] = page_of(request, display.placings, LINES_ON_A_PAGE)
    return show(request, tournament, "tournaments/standings.html", context)


@tournament_view()
def standings_csv(request: HttpRequest, tournament: Tournament) -> StreamingHttpResponse:
    display = Display(load(tournament))
    if not tournament.has_started:
        raise Refusal("There are no standings until the tournament starts.")
    stage = _chosen_stage(request, display)
    header, *rows = _table_rows(stage) if stage else _place_rows(display)
    name = f"{slugify(tournament.name) or 'tournament'}-standings"
    return csv_download(name, csv_chunks(list(map(str, header)), rows))


def _chosen_stage(request: HttpRequest, display: Display) -> StageDisplay | None:
    """The stage whose tables to show, or None for everyone's places."""
    asked = number_in(request.GET, "stage")
    stage = display.stage(asked)
    is_summed_up = display.loaded.tournament.is_finished and len(display.stages) > 1
    return None if stage.is_bracket or (is_summed_up and not asked) else stage


def _place_rows(display: Display) -> Iterator[list[Cell]]:
    heats = ["heat_places"] if display.has_heats else []
    yield ["place", "name", "seed", "reached", "wins", "draws", "losses", "status", *heats]
    for line in display.placings:
        entrant = line.entrant
        record = [line.won, line.drawn, line.lost] if display.has_duels else [None] * 3
        places = [" ".join(map(str, line.heat_places))] if heats else []
        yield [
            line.place,
            entrant.name,
            entrant.seed,
            line.reached,
            *record,
            entrant.status,
            *places,
        ]


def _table_rows(stage: StageDisplay) -> Iterator[list[Cell]]:
    first = stage.tables[0]
    details = [*RECORD, *first.tie_breaks, "separated_by"] if first.has_records else []
    yield ["group", "place", "name", "points", *details]
    for table in stage.tables:
        for line in table.lines:
            cells: list[Cell] = [table.title, line.row.place, line.entrant.name, line.row.points]
            if standing := line.row.standing:
                cells += [getattr(standing, name) for name in RECORD]
                cells += [*standing.tie_breaks.values(), standing.note]
            yield cells
