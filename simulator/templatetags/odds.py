"""The odds and the simulator, as the pages of tournaments and matches show them."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from leagues.access import Access
from leagues.templatetags.leagues import live
from simulator.odds.presenters.what_if import Stake, stakes
from simulator.odds.services.access import may_see_live_odds, may_see_odds
from simulator.odds.services.forecaster import Forecaster, Reply
from simulator.odds.tasks import request_stakes
from simulator.simulations.tasks import latest_job
from tournaments.models import Entrant, Tournament
from tournaments.presenters.tournament import TournamentDisplay

register = template.Library()


@register.filter
def shows_odds_to(tournament: Tournament, access: Access) -> bool:
    return may_see_odds(tournament, as_organiser=access.organise)


@register.inclusion_tag("simulator/odds/_stakes.html", takes_context=True)
def stakes_panel(
    context: template.Context, display: TournamentDisplay, entrant: Entrant
) -> dict[str, Any]:
    loaded = display.loaded
    if not may_see_live_odds(loaded.tournament, as_organiser=context["can"].organise):
        return {}
    found = stakes(display.once(Forecaster, partial(Forecaster, loaded)), entrant, request_stakes)
    return {
        "tournament": loaded.tournament,
        "entrant": entrant,
        "stakes": found,
        "request": context["request"],
    }


@register.simple_tag(takes_context=True)
def live_with(context: template.RequestContext, replies: Iterable[Reply]) -> SafeString:
    """Like `live`, but drawn again and again while an answer is on its way."""
    if not any(reply.is_pending for reply in replies):
        return live(context, part=context["tournament"].part)
    return format_html(
        'id="live" data-live hx-get="{}" hx-trigger="every 600ms" hx-select="#live" '
        'hx-swap="outerHTML"',
        context.request.get_full_path(),
    )


@register.filter
def awaited(stakes: Iterable[Stake]) -> bool:
    return any(stake.reply.is_pending for stake in stakes)


@register.inclusion_tag("simulator/simulations/_simulation.html", takes_context=True)
def simulation_panel(context: template.Context, tournament: Tournament) -> dict[str, Any]:
    return {
        "tournament": tournament,
        "simulation": getattr(tournament, "simulation", None),
        "job": latest_job(tournament),
        "can": context["can"],
    }
