"""Pieces of the tournament pages."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Case, Count, Prefetch, Q, QuerySet, When

from leagues.models import League
from tournaments.models import Entrant, Tournament
from tournaments.presenters.tournament import Display
from tournaments.services.loading import load

register = template.Library()

# Each has to be loaded whole to find a player's next match.
MOST_TOURNAMENTS_SEARCHED = 3


@register.filter
def at(mapping: Mapping[Any, Any] | None, key: Any) -> Any:
    return mapping.get(key) if mapping else None


@register.simple_tag
def tournaments_of(league: League) -> QuerySet[Tournament]:
    """Those under way, then those to come, then the rest, each with its `size` and `winners`."""
    state = Tournament.State
    winners = Entrant.objects.filter(place=1).with_players()
    return (
        league.tournaments.annotate(size=Count("entrants", filter=Q(entrants__seed__isnull=False)))
        .prefetch_related("stages", Prefetch("entrants", winners, to_attr="winners"))
        .order_by(
            Case(When(state=state.RUNNING, then=0), When(state=state.PLANNED, then=1), default=2),
            "-created_at",
            "-pk",
        )
    )


@register.inclusion_tag("tournaments/parts/own_match.html")
def own_match(league: League, user: User | AnonymousUser) -> dict[str, Any]:
    """The match that this account has been called to, or else its next in the newest tournament."""
    if not isinstance(user, User):
        return {}
    entries = Entrant.objects.filter(
        tournament__league=league,
        tournament__state=Tournament.State.RUNNING,
        status=Entrant.Status.ENTERED,
        members__player__user=user,
        members__is_playing=True,
    ).select_related("tournament")
    ahead = [
        (entrant, box)
        for entrant in entries.order_by("-tournament__started_at")[:MOST_TOURNAMENTS_SEARCHED]
        if (box := Display(load(entrant.tournament)).next_of(entrant))
    ]
    if not ahead:
        return {}
    entrant, box = min(ahead, key=lambda each: not (each[1].fixture and each[1].fixture.called_at))
    return {"entrant": entrant, "upcoming": box}
