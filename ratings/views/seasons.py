"""A discipline's seasons, and the story of each."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.authentication import account_of
from core.errors import NeedsConfirmation
from core.forms import is_confirmed, posted, refusals_on
from core.snapshots import snapshot
from ratings.forms.seasons import SeasonForm
from ratings.models import Season
from ratings.services import seasons
from ratings.services.current import ratings_of
from ratings.services.stories import chapters_of, honours_of
from tournaments.access import discipline_of, league_view, row_view
from tournaments.models import League, Role

SEASONS = Season.objects.select_related("discipline__league")


@league_view()
def season_list(request: HttpRequest, league: League) -> HttpResponse:
    discipline = discipline_of(request, league)
    with snapshot():
        ratings = ratings_of(discipline)
        context = {"discipline": discipline, "ratings": ratings, "chapters": chapters_of(ratings)}
    return render(request, "ratings/seasons.html", context)


@row_view(SEASONS)
def season_page(request: HttpRequest, season: Season) -> HttpResponse:
    with snapshot():
        ratings = ratings_of(season.discipline)
        chapter = next((each for each in chapters_of(ratings) if each.season == season), None)
        if chapter is None:
            raise Http404
        context = {
            "discipline": season.discipline,
            "ratings": ratings,
            "system": ratings.ranking,
            "honours": honours_of(chapter.story),
        }
    return render(request, "ratings/season.html", context | chapter._asdict())


@league_view(Role.ORGANISER)
def new_season(request: HttpRequest, league: League) -> HttpResponse:
    discipline, form = discipline_of(request, league), SeasonForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            season = seasons.start_season(discipline, account_of(request), **form.values)
            messages.success(request, f"{season} has started.")
            return redirect(season)
    return render(request, "ratings/season_form.html", {"form": form, "discipline": discipline})


@row_view(SEASONS, Role.ORGANISER)
def edit_season(request: HttpRequest, season: Season) -> HttpResponse:
    if posted(request, "remove"):
        return _remove(request, season)
    form = SeasonForm(posted(request), season)
    if form.is_valid():
        with refusals_on(form):
            seasons.update_season(season, account_of(request), **form.values)
            messages.success(request, "The season is saved.")
            return redirect(season)
    context = {"form": form, "season": season, "discipline": season.discipline}
    return render(request, "ratings/season_form.html", context)


def _remove(request: HttpRequest, season: Season) -> HttpResponse:
    if not is_confirmed(request):
        raise NeedsConfirmation(
            f"{season} will be removed. Its matches stay, and are rated as if it had never started."
        )
    seasons.remove_season(season, account_of(request))
    messages.success(request, f"{season} is removed.")
    query = {"discipline": season.discipline.slug}
    return redirect(reverse("seasons", args=[season.league.slug], query=query))
