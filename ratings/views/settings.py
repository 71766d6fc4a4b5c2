"""Where organisers choose how a discipline is rated."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.authentication import account_of
from core.forms import posted, refusals_on
from ratings.forms.settings import SettingsForm, TiersForm
from ratings.services.current import ratings_of
from ratings.services.settings import configure, offer_trueskill, site_offers_trueskill
from ratings.services.tiers import set_tiers, suggested_tiers
from tournaments.access import discipline_of, league_view
from tournaments.models import League, Role


@league_view(Role.ORGANISER)
def rating_settings(request: HttpRequest, league: League) -> HttpResponse:
    actor, discipline = account_of(request), discipline_of(request, league)
    ratings = ratings_of(discipline)
    system = ratings.ranking
    stored = list(discipline.tiers.filter(system=system.key).values_list("name", "floor"))
    suggested = [] if stored else suggested_tiers(ratings.board(system))
    form = SettingsForm(posted(request, "save"), ratings.settings)
    tiers = TiersForm(posted(request, "save_tiers"), stored or suggested)
    if form.is_valid():
        with refusals_on(form):
            configure(discipline, form.changes, actor)
            return _saved(request, "The settings are saved, and apply to every match so far.")
    if tiers.is_valid():
        with refusals_on(tiers):
            set_tiers(discipline, system, tiers.tiers, actor)
            return _saved(request, "The tiers are saved.")
    if posted(request, "trueskill"):
        is_offered = request.POST["trueskill"] == "on"
        offer_trueskill(league, is_offered, actor)
        return _saved(request, f"TrueSkill is switched {'on' if is_offered else 'off'}.")
    context = {
        "discipline": discipline,
        "ratings": ratings,
        "form": form,
        "tiers": tiers,
        "are_tiers_suggested": bool(suggested),
        "site_offers_trueskill": site_offers_trueskill(),
    }
    return render(request, "ratings/settings.html", context)


def _saved(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(request.get_full_path())
