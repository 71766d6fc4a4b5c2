"""Whether a game has draws, which decides if its forecasts have any."""

from leagues.models import Discipline, Match

# Enough to tell a game with draws from one without, and quick however long the history is.
MATCHES_SEARCHED = 200


def has_draws(discipline: Discipline) -> bool:
    latest = discipline.matches.rated().newest_first()[:MATCHES_SEARCHED]
    return Match.objects.filter(pk__in=latest).exclude(participations__place__gt=1).exists()
