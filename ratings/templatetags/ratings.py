"""Ratings, form and chances, as templates show them."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext, pgettext_lazy

from core.read_transactions import read_transaction
from core.templatetags.ui import direction
from core.wording import comma_list, ordinal, percentage, signed_number
from leagues.models import Match
from ratings.leaderboards.rules.careers import Finish, Streak
from ratings.leaderboards.services.leaderboards import LeaderboardRow
from ratings.leaderboards.services.match_reviews import review_of
from ratings.leaderboards.services.profiles import Profile
from ratings.leaderboards.services.tiers import Badge
from ratings.snapshots.rules.curves import PlayerOutcome
from ratings.snapshots.services.current import ratings_of
from ratings.systems import System

register = template.Library()

OUTCOME_WORDS = {
    PlayerOutcome.WIN: pgettext_lazy("a match's outcome", "win"),
    PlayerOutcome.DRAW: pgettext_lazy("a match's outcome", "draw"),
    PlayerOutcome.LOSS: pgettext_lazy("a match's outcome", "loss"),
}
OUTCOME_LETTERS = {
    PlayerOutcome.WIN: pgettext_lazy("one letter for a win", "W"),
    PlayerOutcome.DRAW: pgettext_lazy("one letter for a drawn match", "D"),
    PlayerOutcome.LOSS: pgettext_lazy("one letter for a loss", "L"),
}


@register.filter
def rating(value: float, system: System) -> str:
    """Write a rating with its system's decimals, and no thousands separator."""
    return number_format(f"{value:z.{system.decimals}f}").replace("-", "−")


@register.filter
def chance(share: float) -> str:
    """Write a forecast as a percentage, which never rounds to a certainty."""
    if share < 0.005:
        return _("under %(chance)s") % {"chance": percentage(0.01)}
    if share >= 0.995:
        return _("over %(chance)s") % {"chance": percentage(0.99)}
    return percentage(share)


@register.simple_tag
def rating_change(change: float, system: System) -> SafeString:
    return format_html(
        '<span class="{}">{}</span>',
        direction(change, system.decimals),
        signed_number(change, system.decimals),
    )


@register.simple_tag
def tier_badge(badge: Badge | None) -> str:
    if not badge:
        return ""
    return format_html('<span class="tier tier-{}"><bdi>{}</bdi></span>', badge.level, badge.name)


@register.filter
def finish_classes(finish: Finish) -> str:
    return f"finish {finish.outcome.name.lower()}{' placed' if finish.place else ''}"


@register.filter
def outcome_word(outcome: PlayerOutcome) -> str:
    return str(OUTCOME_WORDS[outcome])


@register.filter
def outcome_letter(outcome: PlayerOutcome) -> str:
    return str(OUTCOME_LETTERS[outcome])


@register.filter
def finishes(form: list[Finish]) -> SafeString:
    """Draw a row of letters, such as W W L, or of places where there were several sides."""
    chips = [(finish_classes(each), each.place or outcome_letter(each.outcome)) for each in form]
    spoken = comma_list(ordinal(place) if place else outcome_word(end) for end, place in form)
    return format_html(
        '<span class="form" role="img" aria-label="{}">{}</span>',
        _("Form: %(results)s") % {"results": spoken} if form else _("Form: none"),
        format_html_join("", '<span class="{}">{}</span>', chips),
    )


@register.filter
def in_a_row(streak: Streak) -> str:
    match streak.outcome:
        case PlayerOutcome.WIN:
            words = ngettext("%(count)s win", "%(count)s wins", streak.length)
        case PlayerOutcome.DRAW:
            words = ngettext("%(count)s draw", "%(count)s draws", streak.length)
        case _:
            words = ngettext("%(count)s loss", "%(count)s losses", streak.length)
    return words % {"count": streak.length}


@register.filter
def name_list(names: Iterable[object]) -> SafeString:
    return _join_names(pgettext("between the items of a list", ", "), names)


@register.filter
def versus(sides: Iterable[object]) -> SafeString:
    return _join_names(pgettext("between the sides of a match", " v "), sides)


def _join_names(separator: str, names: Iterable[object]) -> SafeString:
    return format_html_join(separator, "<bdi>{}</bdi>", ([name] for name in names))


@register.filter
def top_three(lines: Sequence[LeaderboardRow], system: System) -> str:
    """Word the top of a leaderboard for a link's preview."""
    entries = []
    for player, standing, *_rest in lines[:3]:
        entry = (
            _("%(rank)s. %(player)s (%(rating)s)")
            if standing.rank
            else _("%(player)s (%(rating)s)")
        )
        entries.append(
            entry
            % {"rank": standing.rank, "player": player, "rating": rating(standing.rating, system)}
        )
    return " · ".join(entries)


@register.filter
def player_preview(profile: Profile | None, system: System) -> str:
    """Word a player's rating and record for a link's preview."""
    if profile is None:
        return _("No rated matches yet.")
    standing, record = profile.standing, profile.career.record
    rated = _("Rated %(rating)s and ranked %(rank)s.") if standing.rank else _("Rated %(rating)s.")
    played = (
        _("Won %(wins)s, drawn %(draws)s, lost %(losses)s.")
        if record.draws
        else _("Won %(wins)s, lost %(losses)s.")
    )
    figures = {"rating": rating(standing.rating, system), "rank": ordinal(standing.rank or 0)}
    return f"{rated % figures} {played % record._asdict()}"


@register.simple_tag(takes_context=True)
def match_review(context: template.RequestContext, match: Match) -> dict[str, Any]:
    """Load the ratings' view of a match, for the page of a lower app."""
    with read_transaction():
        ratings = ratings_of(match.discipline)
        system = ratings.shown_by(context.request.GET.get("system"))
        return {"ratings": ratings, "system": system, "review": review_of(ratings, system, match)}
