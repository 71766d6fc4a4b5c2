"""Rules for a result that someone has typed, or that takes the place of an earlier one."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from core.errors import Refusal
from core.messages import gettext as _
from leagues.rules.names import name_key
from leagues.rules.results import (
    Games,
    Outcome,
    Result,
    Side,
    competition_ranks,
    games_won,
    overturns,
    places_by_score,
    places_follow_scores,
    settle,
)

SCORES_DISAGREE = _("The scores say otherwise. Change one or the other.")


def places_contradict_scores(sides: Sequence[Side], lowest_wins: bool) -> bool:
    """Whether a side is placed level with or above one that has a better score."""
    both = [side for side in sides if side.place is not None and side.score is not None]
    places = competition_ranks([side.place or 0 for side in both])
    return overturns(places, places_by_score(both, lowest_wins) or [])


def newly_contradicts(
    sides: Sequence[Side], lowest_wins: bool, before: Sequence[Side], lowest_won: bool
) -> bool:
    """Say whether places contradict scores in a new way. Those stored so were meant."""
    was_meant = _figures(sides) == _figures(before) and places_contradict_scores(before, lowest_won)
    return places_contradict_scores(sides, lowest_wins) and not was_meant


def check_places_are_not_stale(sent: Result, stored: Result, lowest_wins: bool) -> None:
    """Refuse new scores beside old places. Whoever turns the scores round means the places too."""
    are_old = [side.place for side in sent.sides] == [side.place for side in stored.sides]
    if not are_old or not places_follow_scores(stored.sides, lowest_wins):
        return
    if sent.outcome is Outcome.PLAYED and places_contradict_scores(sent.sides, lowest_wins):
        message = _("The new scores disagree with the old places. Change those, or leave them out.")
        raise Refusal(message, field="sides")


def without_stale_score(typed: Result, before: Result) -> Result:
    """Drop the old score that a form still shows, where its games or outcome were changed."""
    if (typed.games, typed.outcome) == (before.games, before.outcome) or not before.games:
        return typed
    if not typed.games or [s.score for s in typed.sides] != [s.score for s in before.sides]:
        return typed
    sides = [replace(side, score=None) for side in typed.sides]
    # Level games leave the winner to be named, and so does a retirement.
    games_decide = typed.outcome == Outcome.PLAYED and len(set(games_won(typed.games, False))) == 2
    places_are_old = [s.place for s in sides] == [s.place for s in before.sides]
    if games_decide and places_are_old and typed.games != before.games:
        sides = [replace(side, place=None) for side in sides]
    return replace(typed, sides=tuple(sides))


def with_details_kept(
    sent: Result, stored: Result, left_out: Collection[str], lowest_wins: bool
) -> Result:
    """Fill in the fields that a correction left out. Games and an outcome stay while they fit."""
    plain = {"first_side_at_home", "event", "round"}.intersection(left_out)
    result = replace(sent, **{name: getattr(stored, name) for name in plain})
    if "outcome" in left_out and _outcome_fits(stored.outcome, sent):
        result = replace(result, outcome=stored.outcome)
    # A walkover is unrated by rule, which says nothing of the match that replaces it.
    if "rated" in left_out and stored.outcome.was_played:
        result = replace(result, rated=stored.rated)
    if "games" in left_out and stored.games:
        with_games = replace(result, games=_games_in_order(stored, sent.sides))
        try:
            settle(with_games, lowest_wins=lowest_wins)
        except Refusal:
            return result
        return with_games
    return result


def with_scoring_reversed(result: Result, lowest_wins: bool) -> Result:
    """Rank a stored result again, once its discipline has changed to `lowest_wins`.

    Places that were given against the scores stay, and so does whatever settled a level score.
    """
    sides = result.sides
    if result.outcome != Outcome.PLAYED:
        return result
    if result.games:
        won = games_won(result.games, lowest_wins)
        ranks = competition_ranks([-count for count in won])
        sides = tuple(
            replace(side, score=None if lowest_wins else count)
            for side, count in zip(sides, won, strict=True)
        )
    else:
        ranks = places_by_score(sides, lowest_wins) or []
        if not ranks or places_contradict_scores(sides, not lowest_wins):
            return result
    keys = [rank + (s.place or 0) / (len(sides) + 1) for rank, s in zip(ranks, sides, strict=True)]
    placed = zip(sides, competition_ranks(keys), strict=True)
    return replace(result, sides=tuple(Side(s.players, place, s.score) for s, place in placed))


def _figures(sides: Sequence[Side]) -> list[tuple[int | None, float | None]]:
    return [(side.place, side.score) for side in sides]


def _outcome_fits(outcome: Outcome, sent: Result) -> bool:
    """Say whether a stored outcome fits a correction. A final score means played to the end."""
    if any(side.score is not None for side in sent.sides):
        return False
    places = [side.place or 0 for side in sent.sides]
    winners = competition_ranks(places).count(1)
    if outcome == Outcome.DOUBLE_FORFEIT:
        return winners == len(places) and not sent.games
    return winners == 1 and (outcome.was_played or not sent.games)


def _games_in_order(stored: Result, sides: Sequence[Side]) -> Games:
    """Give the stored games, turned round where the sides have changed ends."""
    before, after = (
        [{name_key(player.name) for player in side.players} for side in each]
        for each in (stored.sides, sides)
    )
    is_turned = len(after) == 2 and (before[0] == after[1] or before[1] == after[0])
    return tuple(game[::-1] for game in stored.games) if is_turned else stored.games
