"""A match in hindsight: the chances beforehand, and why each rating moved as it did."""

from typing import NamedTuple

import numpy as np

from core.messages import Text
from leagues.models import Match, Player
from leagues.models.matches import PlayedSide
from ratings.leaderboards.rules.careers import state_before
from ratings.leaderboards.rules.forecast_reasons import forecast_reason
from ratings.snapshots.rules.curves import Entries
from ratings.snapshots.services.current import Ratings
from ratings.snapshots.services.curves import curves_of
from ratings.snapshots.services.history import load_matches
from ratings.systems import (
    Chances,
    Explanation,
    Predictor,
    Reason,
    Strengths,
    System,
    explain,
)
from ratings.systems.state import MATCHES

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
    reason: Text  # For the chances.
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
    state = state_before(_around(ratings, system, ids, match))
    explained = dict(zip(ids, explain(system, history, *state), strict=True))
    moves = [_move(system, player, explained[pk]) for pk, player in players.items()]

    forecaster = ratings.forecasting
    pairs = _around(ratings, forecaster, ids, match)
    table = pairs["strength"][history.first_participant[:-1], 1].astype(np.float64)
    strengths, before = Strengths(table, forecaster.curve), state_before(pairs)
    if not match.is_drawn:
        strengths = ratings.as_played(strengths)
    names, advantages = [str(side) for side in match.sides], forecaster.advantages(before.shared)
    played, has_start = before.players[:, MATCHES], ratings.have_starts(ids)
    reason = forecast_reason(names, history, strengths, advantages, played, has_start)
    strengths = strengths.only(np.argsort(history.place, kind="stable"))
    first_places = strengths.first_places()
    return Review(
        moves,
        list(zip(match.ranked_sides, first_places.tolist(), strict=True)),
        strengths.chances() if len(table) == 2 else None,
        reason,
        is_upset=not match.is_drawn and first_places[0] < UPSET_BELOW * 2 / len(table),
    )


def _around(ratings: Ratings, predictor: Predictor, player_ids: list[int], match: Match) -> Entries:
    """Return a row for each player: their entry before the match, and the match's own."""
    curves = curves_of(ratings, predictor)
    pairs = []
    for curve in map(curves.of, player_ids):
        (at,) = np.flatnonzero(curve["match"] == match.pk)
        pairs.append(curve[at - 1 : at + 1])
    return np.stack(pairs)


def _move(system: System, player: Player, explanation: Explanation) -> RatingChange:
    result, *others = explanation.reasons
    shown = [reason for reason in others if round(reason.change, system.decimals + 1)]
    return RatingChange(player, explanation, [result, *shown])
