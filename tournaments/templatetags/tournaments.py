"""Tags of the tournament pages, and the panels that tournaments give to a league's pages."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser, User
from django.utils.safestring import SafeString

from core.hooks import ask
from leagues.models import League
from tournaments import hooks
from tournaments.presenters.tournament import own_next_match
from tournaments.queries import tournaments_of

register = template.Library()

LATEST_TOURNAMENTS = 3


@register.filter
def at(mapping: Mapping[Any, Any] | None, key: Any) -> Any:
    """Look up a key that is itself a variable."""
    return mapping.get(key) if mapping else None


@register.simple_tag(takes_context=True)
def tournament_panels(context: template.Context, place: hooks.Place) -> SafeString:
    """Draw what higher apps add at this place."""
    assert context.template
    engine = context.template.engine
    panels = [p for offered in ask(hooks.tournament_panels) for p in offered if p.place == place]
    panels.sort(key=attrgetter("order"))
    return SafeString("".join(engine.get_template(p.template).render(context) for p in panels))


@register.inclusion_tag("tournaments/_latest.html", takes_context=True)
def latest_tournaments(context: template.Context, league: League) -> dict[str, Any]:
    latest = tournaments_of(league)[:LATEST_TOURNAMENTS]
    return {"league": league, "latest": latest, "can": context["can"]}


@register.inclusion_tag("tournaments/parts/own_match.html")
def own_match(league: League, user: User | AnonymousUser) -> dict[str, Any]:
    if isinstance(user, User) and (found := own_next_match(league, user)):
        return {"entrant": found.entrant, "upcoming": found.box}
    return {}


register.simple_tag(tournaments_of)
