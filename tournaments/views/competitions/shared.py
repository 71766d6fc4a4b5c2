"""What the tournament views have in common."""

from collections.abc import Callable, Mapping
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import View
from accounts.authentication import signed_in_account
from tournaments.access import row_view
from tournaments.models import Entrant, Role, Tournament
from tournaments.names import likeness_key
from tournaments.services.entries import entrant_of

# The entrants who were signed up from this browser, with or without an account.
SIGNED_UP = "signed_up"

TOURNAMENTS = Tournament.objects.select_related("league", "discipline")


def tournament_view(role: Role | None = None) -> Callable[[View], View]:
    return row_view(TOURNAMENTS, role)


def show(
    request: HttpRequest,
    tournament: Tournament,
    page: str,
    context: Mapping[str, Any],
    status: int = 200,
) -> HttpResponse:
    context = {"tournament": tournament, **context}
    return render(request, f"tournaments/{page}.html", context, status=status)


def matches_search(request: HttpRequest, *texts: str) -> bool:
    """Whether these hold every word of `?q=`, whatever its case or accents."""
    words = request.GET.get("q", "").split()[:5]
    text = likeness_key(" ".join(texts)) if words else ""
    return all(likeness_key(word) in text for word in words)


def own_entrant(request: HttpRequest, tournament: Tournament) -> Entrant | None:
    """The entrant that this person plays for, or else the last that they signed up."""
    entrants = tournament.entrants.with_players()
    signed_up = Q(pk__in=request.session.get(SIGNED_UP, []))
    if user := signed_in_account(request):
        if playing := entrant_of(tournament, user):
            return playing
        signed_up |= Q(signed_up_by=user)
    return entrants.filter(signed_up).last()
