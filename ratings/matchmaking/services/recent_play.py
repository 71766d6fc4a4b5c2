"""Who has been playing, and in what shape of match."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from leagues.models import Discipline, Participation
from ratings.matchmaking.rules.shapes import DOUBLES, LARGEST_TABLE, SINGLES, MatchShape

RECENT_MATCHES = 60


@dataclass(frozen=True)
class RecentPlay:
    player_ids: list[int]  # The latest to have played first.
    shape: MatchShape


def recent_play(discipline: Discipline) -> RecentPlay:
    latest = discipline.matches.standing().newest_first().values("pk")[:RECENT_MATCHES]
    rows = Participation.objects.filter(match__in=latest).order_by("-match__played_at", "-pk")
    sides: dict[int, Counter[int]] = defaultdict(Counter)
    player_ids = []
    for match, side, player, is_retired in rows.values_list(
        "match", "side", "player", "player__is_retired"
    ):
        sides[match][side] += 1
        if not is_retired:
            player_ids.append(player)
    shapes = Counter(_nearest_shape(sizes) for sizes in sides.values())
    usual = max(shapes, key=shapes.__getitem__, default=SINGLES)
    return RecentPlay(list(dict.fromkeys(player_ids)), usual)


def _nearest_shape(sizes: Counter[int]) -> MatchShape:
    if len(sizes) > 2:
        return MatchShape(min(len(sizes), LARGEST_TABLE), 1)
    return DOUBLES if min(sizes.values()) > 1 else SINGLES
