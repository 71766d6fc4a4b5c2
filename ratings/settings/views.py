"""Where organisers choose how a discipline is rated."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.authentication import account_of
from core.errors import NeedsConfirmation, Refusal
from core.forms import is_confirmed, posted, refusals_on
from core.messages import Text
from core.stale_forms import edit_form
from leagues.access import discipline_of, league_view
from leagues.models import Discipline, League, Role
from ratings.leaderboards.services.tiers import set_tiers, stored_tiers, suggested_tiers
from ratings.settings import services
from ratings.settings.forms import SettingsForm, TiersForm
from ratings.snapshots.services.current import ratings_of
from ratings.systems import System


@league_view(Role.ORGANISER)
def rating_settings(request: HttpRequest, league: League) -> HttpResponse:
    discipline = discipline_of(request, league)
    if posted(request, "trueskill"):
        return _switch_trueskill(request, league)
    form, tiers = _settings_form(request, discipline), _tiers_form(request, discipline)
    if form.is_valid():
        return _saved(request, _("The settings are saved. Finished seasons keep their champions."))
    if tiers.is_valid():
        return _saved(request, _("The tiers are saved."))
    ratings = ratings_of(discipline)
    if not tiers.is_bound and not stored_tiers(discipline, ratings.ranking):
        tiers.suggest(suggested_tiers(ratings.board(ratings.ranking)))
    context = {
        "discipline": discipline,
        "ratings": ratings,
        "form": form,
        "tiers": tiers,
        "site_offers_trueskill": services.site_offers_trueskill(),
    }
    return render(request, "ratings/settings/settings.html", context)


def _settings_form(request: HttpRequest, discipline: Discipline) -> SettingsForm:
    """Build the form, and save it if it is valid."""

    def build(data: QueryDict | None) -> SettingsForm:
        return SettingsForm(data, services.settings_of(discipline))

    data = posted(request, "save")
    draws_checked = _allows_recorded_draws(build(data), discipline)
    with edit_form(data, build, discipline.league) as form, refusals_on(form):
        if form.is_valid():
            actor = account_of(request)
            services.configure(discipline, form.changes, actor, draws_checked=draws_checked)
    return form


def _allows_recorded_draws(form: SettingsForm, discipline: Discipline) -> bool:
    try:
        services.refuse_ruling_out_draws(discipline, form.changes if form.is_valid() else {})
    except Refusal:
        return False
    return form.is_valid()


def _tiers_form(request: HttpRequest, discipline: Discipline) -> TiersForm:
    """Build the form, and save it if it is valid."""

    def ranking() -> System:
        in_force = services.settings_of(discipline)
        return in_force.systems[in_force.ranking]

    def build(data: QueryDict | None) -> TiersForm:
        return TiersForm(data, stored_tiers(discipline, ranking()))

    def facts() -> dict[Text, Text]:
        return {_("The system that ranks"): ranking().label}

    data = posted(request, "save_tiers")
    with edit_form(data, build, discipline.league, facts=facts) as form, refusals_on(form):
        if form.is_valid():
            set_tiers(discipline, ranking(), form.tiers, account_of(request))
    return form


def _switch_trueskill(request: HttpRequest, league: League) -> HttpResponse:
    is_offered = request.POST["trueskill"] == "on"
    if not (is_offered or is_confirmed(request)) and (
        lost := services.lost_without_trueskill(league)
    ):
        raise NeedsConfirmation(_("Switch TrueSkill off?"), details=lost)
    services.offer_trueskill(league, is_offered, account_of(request))
    return _saved(
        request, _("TrueSkill is switched on.") if is_offered else _("TrueSkill is switched off.")
    )


def _saved(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(request.get_full_path())
