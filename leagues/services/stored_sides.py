"""Reading the sides of many matches at once, without model instances."""

from itertools import groupby
from operator import itemgetter

from leagues.models import Participation
from leagues.rules.results import Participant, Side


def sides_by_match(match_ids: list[int]) -> dict[int, tuple[Side, ...]]:
    rows = (
        Participation.objects.filter(match_id__in=match_ids)
        .order_by("match_id", "side", "pk")
        .values_list("match_id", "side", "place", "score", "player__name", "weight")
    )
    sides: dict[int, tuple[Side, ...]] = {}
    for (match_id, _, place, score), members in groupby(rows, itemgetter(0, 1, 2, 3)):
        players = tuple(Participant(*member[4:]) for member in members)
        sides[match_id] = (*sides.get(match_id, ()), Side(players, place, score))
    return sides
