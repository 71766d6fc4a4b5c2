"""Everyone's result against everyone else, as a round robin's wall chart shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tournaments.formats.pairings import Kind, Pairing
from tournaments.formats.scorecards import ScorecardRound, scorecards
from tournaments.formats.scoring import Scoring, show_number


@dataclass(frozen=True, slots=True)
class Meeting:
    """A pairing as the entrant of a row sees it."""

    pairing: Pairing
    text: str
    outcome: Literal["win", "draw", "loss", "pending"]


def crosstable(order: Sequence[int], pairings: Sequence[Pairing]) -> list[list[list[Meeting]]]:
    """List, for each row and column in `order`, the meetings of those two entrants."""
    table = []
    for card in scorecards(order, pairings, Scoring()).values():
        row: dict[int, list[Meeting]] = {opponent: [] for opponent in order}
        for line in card.lines:
            if line.opponent is not None:
                row[line.opponent].append(_meeting(line))
        table.append(list(row.values()))
    return table


def _meeting(line: ScorecardRound) -> Meeting:
    if line.pairing.kind is Kind.PENDING:
        return Meeting(line.pairing, "", "pending")
    return Meeting(
        line.pairing, _text(line), "win" if line.won else "draw" if line.drawn else "loss"
    )


def _text(line: ScorecardRound) -> str:
    pairing = line.pairing
    if pairing.kind is Kind.FORFEIT:
        return "+" if line.won else "−"
    if pairing.games or pairing.scores:
        return "–".join(map(show_number, line.games if pairing.games else line.scores))
    return "1" if line.won else "½" if line.drawn else "0"
