from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.paging import page_of
from leagues.access import league_view
from leagues.models import League, Role
from leagues.presenters.activity import describe


@league_view(Role.ORGANISER)
def audit_log(request: HttpRequest, league: League) -> HttpResponse:
    page = page_of(request, league.activity.all())
    context = {"page": page, "entries": describe(league, page.items)}
    return render(request, "leagues/audit_log.html", context)
