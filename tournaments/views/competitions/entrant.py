"""One entrant: their next match and their results, and what can be done about their entry."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.authentication import account_of, signed_in_account
from core.errors import NeedsConfirmation, Refusal
from core.forms import is_confirmed, posted, refusals_on
from tournaments.access import access_of, row_view
from tournaments.display.tournament import Display
from tournaments.forms.competitions.entrants import SeedForm, SubstituteForm, TeamNameForm
from tournaments.models import Entrant, Role
from tournaments.services import entries, roster, seeds
from tournaments.services.loading import load
from tournaments.views.competitions.shared import own_entrant, show

ENTRANTS = Entrant.objects.select_related("tournament__league", "tournament__discipline")


@row_view(ENTRANTS.with_players())
def entrant_page(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    tournament = entrant.tournament
    context: dict[str, Any] = {"entrant": entrant, "own": own_entrant(request, tournament)}
    if access_of(request).organise:
        forms = {
            "substitute": SubstituteForm(posted(request, "substitute"), entrant),
            "rename": TeamNameForm(posted(request, "rename"), initial=vars(entrant)),
            "reseed": SeedForm(posted(request, "reseed"), initial=vars(entrant)),
        }
        for button, form in forms.items():
            if form.is_valid():
                with refusals_on(form):
                    _change(entrant, button, form.cleaned_data, account_of(request))
                    messages.success(request, "Saved.")
                    return redirect("entrant", entrant.pk)
        context |= forms
    elif request.method == "POST":
        raise PermissionDenied("Only an organiser can change an entry.")
    if tournament.has_started:
        display = Display(load(tournament))
        context["display"] = display
        context |= {"upcoming": display.next_of(entrant), "boxes": display.path_of(entrant)}
    return show(request, tournament, "entrant", context)


@row_view(ENTRANTS.with_players(), Role.ORGANISER)
@require_POST
def change_status(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    actor, confirmed = account_of(request), is_confirmed(request)
    if "reinstate" in request.POST:
        roster.reinstate(entrant, actor, confirmed=confirmed)
        messages.success(request, f"{entrant} is back in.")
    else:
        roster.withdraw(
            entrant, actor, disqualify="disqualify" in request.POST, confirmed=confirmed
        )
        messages.success(request, f"{entrant} is {entrant.status}.")
    return redirect("entrant", entrant.pk)


@row_view(ENTRANTS.with_players())
@require_POST
def attend(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    """Entrants check themselves in, or give up their place, until the start."""
    tournament = entrant.tournament
    if entrant != own_entrant(request, tournament):
        raise PermissionDenied("That entry is someone else's.")
    user = signed_in_account(request)
    if "leave" not in request.POST:
        entries.check_in(entrant, user)
        return redirect("entrant", entrant.pk)
    if not is_confirmed(request):
        raise NeedsConfirmation(f"{entrant} will no longer be entered in {tournament}.")
    entries.remove_entrant(entrant, user)
    messages.success(request, "You have given up your place.")
    return redirect(tournament)


def _change(entrant: Entrant, button: str, typed: dict[str, Any], actor: User) -> None:
    if button == "substitute":
        roster.substitute(entrant, typed["leaving"], typed["name"], actor)
    elif button == "rename":
        roster.rename_team(entrant, typed["team_name"], actor)
    elif not entrant.tournament.has_started:
        seeds.move_to_seed(entrant, typed["seed"], actor)
    elif other := entrant.tournament.entrants.filter(seed=typed["seed"]).first():
        seeds.swap_seeds(entrant, other, actor)
    else:
        raise Refusal("Nobody has that seed.", field="seed")
