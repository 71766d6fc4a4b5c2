"""When a series of a known length is over."""

from collections.abc import Sequence

from core.errors import Refusal
from leagues.rules.results import Games, games_won


def is_decided(best_of: int, won: Sequence[float | None]) -> bool:
    """Whether one side has won enough games to end the series."""
    return any((count or 0) > best_of // 2 for count in won)


def check_series(
    best_of: int, won: Sequence[float | None], games: Games = (), *, stopped_early: bool = False
) -> None:
    """Refuse a series that cannot have happened, or that is unfinished.

    `stopped_early` means that whoever gave the result also said how it ended: by a retirement, with
    a named winner, or as a draw. Without that, a missing game would look like a draw.
    """
    needed = best_of // 2 + 1
    rule = f"A best of {best_of} ends when one side has won {needed} games."
    if len(games) > best_of:
        raise Refusal(f"A best of {best_of} has at most {best_of} games.", field="games")
    for played in range(1, len(games)):
        if is_decided(best_of, games_won(games[:played], lowest_wins=False)):
            raise Refusal(f"{rule} This one was over after game {played}.", field="games")
    fewer, more = sorted(count or 0 for count in won)
    if fewer not in range(needed) or more not in range(needed + 1):
        raise Refusal(rule, field="scores")
    if more < needed and not stopped_early:
        advice = "Give the rest or, if it was stopped early, say who won or that it was drawn."
        raise Refusal(f"{rule} This one stands at {more:g}–{fewer:g}. {advice}", field="scores")
