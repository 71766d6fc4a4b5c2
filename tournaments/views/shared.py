"""What the tournament views have in common."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import View
from accounts.authentication import signed_in_account
from leagues.access import row_view
from leagues.models import Role
from leagues.rules.names import likeness_key
from tournaments.models import Entrant, Tournament
from tournaments.services.entries import entrant_of

# The entrants who were signed up from this browser, with or without an account.
SIGNED_UP = "signed_up"
# The token of the sign-up link that this browser used last.
SIGN_UP_LINK = "sign_up_link"

TOURNAMENTS = Tournament.objects.select_related("league", "discipline")


def tournament_view(role: Role | None = None) -> Callable[[View], View]:
    return row_view(TOURNAMENTS, role)


def show(
    request: HttpRequest,
    tournament: Tournament,
    template: str,
    context: Mapping[str, Any],
    status: int = 200,
) -> HttpResponse:
    context = {"tournament": tournament, **context}
    return render(request, template, context, status=status)


def matches_search(request: HttpRequest, *texts: str) -> bool:
    """Whether these hold every word of `?q=`, whatever its case or accents."""
    words = request.GET.get("q", "").split()[:5]
    text = likeness_key(" ".join(texts)) if words else ""
    return all(likeness_key(word) in text for word in words)


def own_entrants(request: HttpRequest, tournament: Tournament) -> list[Entrant]:
    """The entrant that this person plays for, and then all the others that they signed up."""
    signed_up = Q(pk__in=request.session.get(SIGNED_UP, []))
    playing = None
    if user := signed_in_account(request):
        playing = entrant_of(tournament, user)
        signed_up |= Q(signed_up_by=user)
    others = [e for e in tournament.entrants.with_players().filter(signed_up) if e != playing]
    return [playing, *others] if playing else others


def oneself(request: HttpRequest, own: Sequence[Entrant]) -> Entrant | None:
    """Which of their `own_entrants` to address as "you". A visitor is taken for their only one."""
    if user := signed_in_account(request):
        return next((e for e in own if any(p.user_id == user.pk for p in e.players)), None)
    return own[0] if len(own) == 1 else None
