"""Pieces of the tournament pages."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.db.models import Case, Count, Prefetch, Q, QuerySet, When

from tournaments.models import Entrant, League, Tournament

register = template.Library()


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
