"""Finding matches by the names of those who played."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from leagues.models import Participation, Player
from leagues.models.matches import MatchQuerySet
from leagues.rules.names import likeness_key, name_key

MOST_WORDS = 6


def matches_of(
    matches: MatchQuerySet, players: QuerySet[Player], typed: str, texts: Sequence[str] = ()
) -> MatchQuerySet:
    """Keep the matches in which every word is part of a player's name, or of a `texts` field."""
    for word in typed.replace("\0", "").split()[:MOST_WORDS]:
        named = Q(key__contains=name_key(word))
        if likeness := likeness_key(word):
            named |= Q(likeness__contains=likeness)
        played = Participation.objects.filter(player__in=players.filter(named))
        in_texts = [Q(**{f"{name}__icontains": word}) for name in texts]
        matches = matches.filter(Q(Q(pk__in=played.values("match")), *in_texts, _connector=Q.OR))
    return matches
