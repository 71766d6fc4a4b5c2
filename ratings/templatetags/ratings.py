from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.defaultfilters import pluralize
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from core.snapshots import snapshot
from leagues.models import Discipline, Match
from ratings.leaderboards.rules.careers import Finish, Streak
from ratings.leaderboards.services.reviews import review_of
from ratings.snapshots.rules.packing import PlayerOutcome
from ratings.snapshots.services.current import ratings_of
from ratings.systems import Chances, System

register = template.Library()

# Enough to tell a game with draws from one without, and quick however long the history is.
MATCHES_SEARCHED_FOR_A_DRAW = 200


@register.filter
def rating(value: float, system: System) -> str:
    """A rating as its system shows it."""
    return f"{value:z.{system.decimals}f}".replace("-", "−")


@register.filter
def finishes(form: list[Finish]) -> SafeString:
    """A row of letters, such as W W L, or of places where there were several sides."""
    chips = [
        (f"{outcome.name.lower()}{' placed' if place else ''}", place or outcome.name[0])
        for outcome, place in form
    ]
    spoken = ", ".join(
        str(ordinal(place)) if place else outcome.name.lower() for outcome, place in form
    )
    return format_html(
        '<span class="form" role="img" aria-label="Form: {}">{}</span>',
        spoken or "none",
        format_html_join("", '<span class="finish {}">{}</span>', chips),
    )


@register.filter
def in_a_row(streak: Streak) -> str:
    ending = "es" if streak.outcome == PlayerOutcome.LOSS else "s"
    return f"{streak.length} {streak.outcome.name.lower()}{pluralize(streak.length, ending)}"


@register.filter
def has_draws(discipline: Discipline) -> bool:
    latest = discipline.matches.rated().newest_first()[:MATCHES_SEARCHED_FOR_A_DRAW]
    return Match.objects.filter(pk__in=latest).exclude(participations__place__gt=1).exists()


@register.simple_tag
def chances_shown(chances: Chances, discipline: Discipline, was_drawn: bool) -> Chances:
    """A system may allow for draws that a game never has. Then each side is given half."""
    if not chances.draw or was_drawn or has_draws(discipline):
        return chances
    return Chances(chances.expected_score, 0.0, 1 - chances.expected_score)


@register.simple_tag(takes_context=True)
def match_review(context: template.RequestContext, match: Match) -> dict[str, Any]:
    """The ratings' view of a match, for a page that cannot import them."""
    with snapshot():
        ratings = ratings_of(match.discipline)
        system = ratings.shown_by(context.request.GET.get("system"))
        return {"ratings": ratings, "system": system, "review": review_of(ratings, system, match)}
