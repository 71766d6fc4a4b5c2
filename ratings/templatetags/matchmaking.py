"""Suggestions, and the club night that is under way, for the panels that other pages include."""

from django import template

from ratings.services.current import ratings_of
from ratings.services.matchmaking import Proposal, best_matches_for, suggested_matches
from ratings.services.nights import night_under_way
from tournaments.models import Discipline, Player

register = template.Library()

IN_A_PANEL = 3

register.simple_tag(night_under_way)


@register.simple_tag
def matches_to_play(discipline: Discipline, player: Player | None = None) -> list[Proposal]:
    ratings = ratings_of(discipline)
    if player:
        return best_matches_for(ratings, player, IN_A_PANEL)
    return suggested_matches(ratings, IN_A_PANEL)
