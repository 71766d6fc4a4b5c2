"""What Swiss pairing needs to know of each entrant, and how a pairing is explained."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tournaments.formats.pairings import Board, Kind, Pairing
from tournaments.formats.scorecards import Scorecard, scorecards
from tournaments.formats.scoring import Scoring, show_number


@dataclass(frozen=True, slots=True, eq=False)
class Contender:
    """`due_first` is above 0 for someone due the first side, and below 0 for the second."""

    entrant: int
    points: float
    met: Counter[int | None]
    byes: int
    due_first: int


def ranked_field(
    entrants: Sequence[int], pairings: Sequence[Pairing], scoring: Scoring, absent: Collection[int]
) -> list[Contender]:
    """Those to be paired, by points and then by seed."""
    cards = scorecards(entrants, pairings, scoring)
    away = set(absent)
    present = [_contender(entrant, card) for entrant, card in cards.items() if entrant not in away]
    return sorted(present, key=lambda contender: -contender.points)


def _contender(entrant: int, card: Scorecard) -> Contender:
    sides = [
        1 if line.pairing.first == entrant else -1
        for line in card.lines
        if line.pairing.kind in (Kind.PLAYED, Kind.PENDING)
    ]
    # Evening out the totals matters more than alternating, and ending a run more than a single.
    run = sum(sides[-2:]) or sum(sides[-1:])
    return Contender(
        entrant=entrant,
        points=card.points,
        met=Counter(line.opponent for line in card.lines),
        byes=sum(line.pairing.kind in (Kind.BYE, Kind.FULL_BYE) for line in card.lines),
        due_first=-(4 * sum(sides) + run),
    )


def in_points(points: float) -> str:
    return f"{show_number(points)} {'point' if points == 1 else 'points'}"


def explained(pairs: Sequence[tuple[Contender, Contender]]) -> list[Board]:
    """Each pair, first side first, with the reason for it."""
    odd_steps = _odd_steps([contender.points for pair in pairs for contender in pair])
    return [
        Board(
            first.entrant,
            second.entrant,
            f"{_why_opponents(first, second, odd_steps)} {_why_sides(first, second)}".strip(),
        )
        for first, second in pairs
    ]


def _odd_steps(points: Sequence[float]) -> set[tuple[float, float]]:
    """Neighbouring scores that someone has to cross, since an odd number stand above the step."""
    ranked = sorted(points, reverse=True)
    return set(zip(ranked[::2], ranked[1::2], strict=True))


def _why_opponents(first: Contender, second: Contender, odd_steps: set[tuple[float, float]]) -> str:
    low, high = sorted([first.points, second.points])
    if low == high:
        scores = f"Both have {in_points(high)}"
    else:
        scores = f"{in_points(first.points)} against {show_number(second.points)}"
    if first.met[second.entrant]:
        return f"{scores}. They have been paired before, but this round cannot avoid a rematch."
    if not first.met and not second.met:
        return "The top half of the seeds meets the bottom half."
    if low == high:
        return f"{scores}, and they have not met."
    if (high, low) in odd_steps:
        return f"{scores}: an odd number have {show_number(high)} or more, so one is paired down."
    return f"{scores}: closer scores would force a rematch."


def _why_sides(first: Contender, second: Contender) -> str:
    if first.due_first * second.due_first < 0:
        return "Each gets the side that they were due."
    if first.due_first * second.due_first == 0:
        return ""
    to = "the higher placed" if first.due_first == second.due_first else "the one owed it more"
    return f"Both were due the same side, which goes to {to}."
