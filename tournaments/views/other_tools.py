"""Uploading another tool's tournament, and downloading one as TRF."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from accounts.authentication import account_of
from core.downloads import saved_as
from core.forms import posted, refusals_on
from tournaments.access import league_view
from tournaments.forms.other_tools import TournamentFileForm
from tournaments.models import League, Role, Tournament
from tournaments.services.other_tools.exporting import export_trf
from tournaments.services.other_tools.importing import import_tournament, read_for
from tournaments.views.competitions.shared import tournament_view


@league_view(Role.ORGANISER)
def upload(request: HttpRequest, league: League) -> HttpResponse:
    form = TournamentFileForm(posted(request), request.FILES or None, league)
    if form.is_valid():
        with refusals_on(form):
            imported = read_for(form.chosen_discipline, form.cleaned_data["file"].read())
            arrival = import_tournament(form.chosen_discipline, imported, account_of(request))
            messages.success(request, arrival.outcome)
            if arrival.notes:
                messages.info(request, " ".join(arrival.notes))
            return redirect(arrival.tournament)
    return render(request, "other_tools/upload.html", {"form": form})


@tournament_view()
def trf(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    response = HttpResponse(export_trf(tournament), content_type="text/plain; charset=utf-8")
    name = f"{slugify(tournament.name, allow_unicode=True) or 'tournament'}.trf"
    return saved_as(name, response)
