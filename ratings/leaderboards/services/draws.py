"""Whether a game has draws, which decides if its chances show one."""

from leagues.models import Discipline, Match
from ratings.systems import Chances

# Enough to tell a game with draws from one without, and quick however long the history is.
MATCHES_SEARCHED = 200


def has_draws(discipline: Discipline) -> bool:
    latest = discipline.matches.rated().newest_first()[:MATCHES_SEARCHED]
    return Match.objects.filter(pk__in=latest).exclude(participations__place__gt=1).exists()


def chances_shown(chances: Chances, discipline: Discipline, was_drawn: bool) -> Chances:
    """Give each side half of a draw that a system allows for, but that the game never has."""
    if not chances.draw or was_drawn or has_draws(discipline):
        return chances
    return Chances(chances.expected_score, 0.0, 1 - chances.expected_score)
