"""A tournament's field: entering it, signing up, checking in and seeding."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.authentication import account_of, signed_in_account
from core.forms import is_confirmed, posted, refusals_on
from core.links import previous_page
from core.paging import page_of
from core.queries import number_in, whole_number
from tournaments.access import access_of, enter, row_view
from tournaments.forms.competitions.entrants import EntrantsForm, SignUpForm
from tournaments.models import Entrant, Role, Tournament
from tournaments.services import entries, seeds
from tournaments.services.organising import update_tournament
from tournaments.views.competitions.shared import (
    SIGNED_UP,
    TOURNAMENTS,
    matches_search,
    own_entrant,
    show,
    tournament_view,
)
from tournaments.views.players import identity_of

ENTRANTS_ON_A_PAGE = 128


@tournament_view()
def entrant_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = EntrantsForm(posted(request), tournament.league, tournament)
    if form.is_bound:
        enter(request, tournament.league, Role.ORGANISER)
    if form.is_valid():
        with refusals_on(form):
            lineups, actor = form.lineups(tournament.team_size), account_of(request)
            added = entries.enter(tournament, lineups, actor, confirmed=is_confirmed(request))
            waiting = sum(entrant.seed is None for entrant in added)
            note = f", of whom {waiting:,} on the waiting list" if waiting else ""
            messages.success(request, f"{len(added):,} added{note}.")
            return redirect("entrants", tournament.pk)
    everyone = sorted(tournament.entrants.with_players(), key=lambda e: (not e.seed, e.seed or 0))
    field = [entrant for entrant in everyone if entrant.seed]
    found = [e for e in everyone if matches_search(request, e.name, *map(str, e.players))]
    context = {
        "form": form if access_of(request).organise else None,
        "page": page_of(request, found, ENTRANTS_ON_A_PAGE),
        "size": len(field),
        "checked_in": sum(entrant.is_checked_in for entrant in field),
        "is_checking_in": tournament.needs_check_in and not tournament.has_started,
    }
    return show(request, tournament, "entrants", context)


@tournament_view(Role.SCORER)
@require_POST
def check_in(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if "everyone" in request.POST:
        entries.check_in_everyone(tournament, account_of(request))
    else:
        present = "present" in request.POST
        entrant = _named(request, tournament, "present" if present else "absent")
        entries.check_in(entrant, account_of(request), present=present)
    return redirect(previous_page(request))


@tournament_view(Role.ORGANISER)
@require_POST
def arrange(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Seed the field, or move, admit or remove the entrant whose number the button carries."""
    actor, pressed = account_of(request), request.POST
    if "rating" in pressed:
        seeds.seed_by_rating(tournament, actor)
    elif "random" in pressed:
        seeds.seed_at_random(tournament, actor)
    elif "remove" in pressed:
        entries.remove_entrant(_named(request, tournament, "remove"), actor)
    elif "admit" in pressed:
        entries.admit(_named(request, tournament, "admit"), actor, confirmed=is_confirmed(request))
        return redirect("entrants", tournament.pk)
    else:
        number, _, seed = pressed.get("move", "").partition(":")
        entrant = get_object_or_404(tournament.entrants, number=whole_number(number))
        seeds.move_to_seed(entrant, whole_number(seed) or 1, actor)
    return redirect(previous_page(request))


@tournament_view(Role.ORGANISER)
@require_POST
def change_sign_up(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if "renew" in request.POST:
        entries.renew_sign_up_link(tournament, account_of(request))
        messages.success(request, "The old link no longer works.")
    else:
        update_tournament(tournament, account_of(request), sign_up_open="open" in request.POST)
    return redirect("entrants", tournament.pk)


@row_view(TOURNAMENTS, lookup="sign_up_token")
def sign_up(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    user = signed_in_account(request)
    identity = identity_of(request, tournament.league)
    player = identity["own_player"] or identity["claimed_player"]
    form = SignUpForm(posted(request), tournament.team_size, player.name if player else "")
    if form.is_valid():
        with refusals_on(form):
            entrant = entries.sign_up(tournament, form.lineup, user)
            request.session[SIGNED_UP] = [*request.session.get(SIGNED_UP, []), entrant.pk]
            outcome = "You are in." if entrant.seed else "You are on the waiting list."
            messages.success(request, f"{outcome} Keep this page: it will show your next match.")
            return redirect("entrant", entrant.pk)
    size = tournament.entrants.in_the_field().count()
    context = {"form": form, "size": size, "own": own_entrant(request, tournament)}
    return show(request, tournament, "sign_up", context)


def _named(request: HttpRequest, tournament: Tournament, button: str) -> Entrant:
    return get_object_or_404(tournament.entrants, number=number_in(request.POST, button))
