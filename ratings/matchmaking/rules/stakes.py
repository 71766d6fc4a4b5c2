"""What each player stands to gain or lose in a match between two sides."""

from contextlib import suppress

from core.errors import Refusal
from ratings.systems import Game, History, RatedSide, RatingState, System


def stakes(
    system: System, state: RatingState, first_size: int, time: float, *, has_draws: bool = True
) -> list[dict[str, float]]:
    """Compute each row's change by a win, a draw and a loss. The first side's rows come first."""
    rows = range(len(state.players))

    def changes(first: int, second: int) -> list[float]:
        sides = [RatedSide(rows[:first_size], first), RatedSide(rows[first_size:], second)]
        trace = system.rate(state.copy(), History.of([Game(sides, time)]))
        return (system.shown(trace.after).rating - system.shown(state.players).rating).tolist()

    first_wins, second_wins = changes(1, 2), changes(2, 1)
    by_outcome = {"win": first_wins[:first_size] + second_wins[first_size:]}
    if has_draws:
        with suppress(Refusal):  # The settings may allow no draws.
            by_outcome["draw"] = changes(1, 1)
    by_outcome["loss"] = second_wins[:first_size] + first_wins[first_size:]
    return [{outcome: each[row] for outcome, each in by_outcome.items()} for row in rows]
