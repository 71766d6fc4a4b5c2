"""Uploading another tool's tournament, and downloading one as TRF."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.authentication import account_of
from core.downloads import saved_as
from core.forms import posted, refusals_on
from exchange.models import Upload
from exchange.other_tools.forms import TournamentFileForm
from exchange.other_tools.reader.files import holds_pgn
from exchange.other_tools.services.exporting import export_trf
from exchange.other_tools.services.importing import import_tournament, read_for
from exchange.sheets.views.imports import start_upload
from leagues.access import league_view
from leagues.models import League, Role
from tournaments.models import Tournament
from tournaments.views.shared import tournament_view


@league_view(Role.ORGANISER)
def upload(request: HttpRequest, league: League) -> HttpResponse:
    form = TournamentFileForm(posted(request), request.FILES or None, league)
    if form.is_valid():
        with refusals_on(form):
            return _import(request, form)
    return render(request, "exchange/other_tools/upload.html", {"form": form})


def _import(request: HttpRequest, form: TournamentFileForm) -> HttpResponse:
    file, encoding = form.cleaned_data["file"], form.cleaned_data["encoding"]
    discipline, user, data = form.chosen_discipline, account_of(request), file.read()
    if holds_pgn(data):
        messages.info(request, _("A PGN holds only games, so they are imported as results."))
        kind = Upload.Kind.RESULTS
        return redirect(
            start_upload(discipline.league, user, kind, file, discipline.slug, encoding)
        )
    outcome = import_tournament(discipline, read_for(discipline, data, encoding), user)
    messages.success(request, str(outcome.summary))
    for note in outcome.notes:
        messages.info(request, str(note))
    return redirect(outcome.tournament)


@tournament_view()
def trf(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    response = HttpResponse(export_trf(tournament), content_type="text/plain; charset=utf-8")
    name = f"{slugify(tournament.name, allow_unicode=True) or 'tournament'}.trf"
    return saved_as(name, response)
