"""Suggestions, and the club night that is under way, for the panels that other pages include."""

from django import template

from leagues.models import Discipline, Player
from ratings.club_nights.services.loading import night_under_way
from ratings.matchmaking.services.proposals import Proposal, best_matches_for, suggested_matches
from ratings.snapshots.services.current import ratings_of

register = template.Library()

IN_A_PANEL = 3

register.simple_tag(night_under_way)


@register.simple_tag
def matches_to_play(discipline: Discipline, player: Player | None = None) -> list[Proposal]:
    ratings = ratings_of(discipline)
    if player:
        return best_matches_for(ratings, player, IN_A_PANEL)
    return suggested_matches(ratings, IN_A_PANEL)
