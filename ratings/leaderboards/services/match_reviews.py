"""A match in hindsight: the chances beforehand, and why each rating moved as it did."""

from typing import NamedTuple

import numpy as np

from leagues.models import Match, Player
from leagues.models.matches import PlayedSide
from ratings.leaderboards.rules.careers import state_before
from ratings.snapshots.services.careers import careers_of
from ratings.snapshots.services.current import Ratings
from ratings.snapshots.services.history import load_matches
from ratings.systems import Chances, Explanation, Reason, Strengths, System, explain

UPSET_BELOW = 0.3


class RatingChange(NamedTuple):
    player: Player
    explanation: Explanation
    reasons: list[Reason]  # Those large enough to show.


class Review(NamedTuple):
    """Sides and players are in the order in which they finished."""

    moves: list[RatingChange]
    first_places: list[tuple[PlayedSide, float]]
    chances: Chances | None  # Of the better placed of two sides.
    is_upset: bool


def review_of(ratings: Ratings, system: System, match: Match) -> Review | None:
    """Review a match, if it is in the ratings. Call it in the transaction that read `ratings`."""
    stored = Match.objects.rated().filter(pk=match.pk, discipline=ratings.discipline)
    past = load_matches(ratings.discipline, stored)
    history = past.timeline.history
    ids = past.player_ids[history.player].tolist()
    players = {player.pk: player for side in match.ranked_sides for player in side.players}
    # The match may have been corrected since it was loaded, and then its page is about to refresh.
    if ratings.is_stale or set(ids) != set(players) or len(history.place) != len(match.sides):
        return None
    careers = careers_of(ratings, ids)
    pairs = np.stack([careers[player_id].around(match.pk) for player_id in ids])
    explained = dict(zip(ids, explain(system, history, *state_before(system, pairs)), strict=True))
    moves = [_move(system, player, explained[pk]) for pk, player in players.items()]

    forecaster = ratings.forecasting
    alone = history._replace(player=np.arange(len(ids)))
    sides = forecaster.rate(state_before(forecaster, pairs), alone).sides
    strengths = Strengths(sides, forecaster.curve).only(np.argsort(history.place, kind="stable"))
    first_places = strengths.first_places()
    return Review(
        moves,
        list(zip(match.ranked_sides, first_places.tolist(), strict=True)),
        strengths.chances() if len(sides) == 2 else None,
        is_upset=not match.is_drawn and first_places[0] < UPSET_BELOW * 2 / len(sides),
    )


def _move(system: System, player: Player, explanation: Explanation) -> RatingChange:
    result, *others = explanation.reasons
    shown = [reason for reason in others if round(reason.change, system.decimals + 1)]
    return RatingChange(player, explanation, [result, *shown])
