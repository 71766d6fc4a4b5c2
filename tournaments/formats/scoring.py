"""What a result is worth, and which tie-breaks follow in what order."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from enum import StrEnum
from typing import Any

from core.errors import Refusal
from tournaments.formats.pairings import Kind, Pairing

MAX_POINTS = 100


class TieBreak(StrEnum):
    label: str
    short: str

    HEAD_TO_HEAD = "head_to_head", "Head-to-head", "H2H"
    WINS = "wins", "Wins", "Wins"
    GAME_DIFFERENCE = "game_difference", "Game difference", "Games ±"
    SCORE_DIFFERENCE = "score_difference", "Score difference", "Score ±"
    SCORE_FOR = "score_for", "Score for", "For"
    BUCHHOLZ = "buchholz", "Buchholz", "BH"
    BUCHHOLZ_CUT_1 = "buchholz_cut_1", "Buchholz cut 1", "BH-C1"
    MEDIAN_BUCHHOLZ = "median_buchholz", "Median Buchholz", "BH-M1"
    SONNEBORN_BERGER = "sonneborn_berger", "Sonneborn-Berger", "SB"
    SONNEBORN_BERGER_CUT_1 = "sonneborn_berger_cut_1", "Sonneborn-Berger cut 1", "SB-C1"
    OPPONENTS_MATCH_WIN = "opponents_match_win", "Opponents’ match-win percentage", "OMW"

    def __new__(cls, value: str, label: str = "", short: str = "") -> "TieBreak":
        member = str.__new__(cls, value)
        member._value_, member.label, member.short = value, label, short
        return member

    def show(self, value: float | None) -> str:
        if value is None:
            return ""
        if self is TieBreak.OPPONENTS_MATCH_WIN:
            return f"{value:.2%}"
        is_difference = self in (TieBreak.GAME_DIFFERENCE, TieBreak.SCORE_DIFFERENCE)
        return ("+" if is_difference and value > 0 else "") + show_number(value)


def show_number(value: float) -> str:
    """Points or a score as a table shows them, with no trailing zeros and a real minus sign."""
    return f"{value:z.3f}".rstrip("0").rstrip(".").replace("-", "−")


@dataclass(frozen=True, slots=True)
class Scoring:
    win: float = 1
    draw: float = 0.5
    loss: float = 0
    bye: float = 1
    tie_breaks: tuple[TieBreak, ...] = (
        TieBreak.HEAD_TO_HEAD,
        TieBreak.BUCHHOLZ,
        TieBreak.GAME_DIFFERENCE,
        TieBreak.SCORE_DIFFERENCE,
        TieBreak.SCORE_FOR,
    )
    fide_unplayed: bool = False
    lowest_wins: bool = False

    def __post_init__(self) -> None:
        for result in ("win", "draw", "loss", "bye"):
            points = getattr(self, result)
            if type(points) not in (int, float) or not 0 <= points <= MAX_POINTS:
                message = f"Points for a {result} must be a number from 0 to {MAX_POINTS}."
                raise Refusal(message, field=result)
        if self.win <= self.loss:
            raise Refusal("A win must be worth more than a loss.", field="win")
        if not self.loss <= self.draw <= self.win:
            raise Refusal("A draw must be worth from a loss up to a win.", field="draw")
        if len(set(self.tie_breaks)) < len(self.tie_breaks):
            raise Refusal("Use each tie-break once.", field="tie_breaks")
        for switch in ("fide_unplayed", "lowest_wins"):
            if not isinstance(getattr(self, switch), bool):
                raise Refusal(f"{switch} must be true or false.", field=switch)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Scoring":
        given, known = dict(stored), [field.name for field in fields(cls)]
        if unknown := [name for name in given if name not in known]:
            message = f"Scoring has no {unknown[0]!r}. It has: {', '.join(known)}."
            raise Refusal(message, field="scoring")
        if "tie_breaks" in given:
            try:
                given["tie_breaks"] = tuple(TieBreak(name) for name in given["tie_breaks"])
            except (TypeError, ValueError):
                message = f"Tie-breaks are a list, chosen from {', '.join(TieBreak)}."
                raise Refusal(message, field="tie_breaks") from None
        return cls(**given)

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"tie_breaks": [tie_break.value for tie_break in self.tie_breaks]}

    def points(self, pairing: Pairing, entrant: int) -> float:
        """What `entrant` earned from a pairing. Failing to appear earns nothing, not a loss."""
        match pairing.kind:
            case Kind.PLAYED | Kind.FORFEIT if pairing.winner == entrant:
                return self.win
            case Kind.PLAYED:
                return self.draw if pairing.winner is None else self.loss
            case Kind.BYE:
                return self.bye
            case Kind.FULL_BYE:
                return self.win
            case Kind.HALF_BYE:
                return self.draw
        return 0


PRESETS = {
    "standard": Scoring(),
    "chess": Scoring(
        tie_breaks=(
            TieBreak.BUCHHOLZ_CUT_1,
            TieBreak.BUCHHOLZ,
            TieBreak.HEAD_TO_HEAD,
            TieBreak.SONNEBORN_BERGER,
            TieBreak.WINS,
        ),
        fide_unplayed=True,
    ),
    "football": Scoring(
        win=3,
        draw=1,
        bye=3,
        tie_breaks=(
            TieBreak.SCORE_DIFFERENCE,
            TieBreak.SCORE_FOR,
            TieBreak.HEAD_TO_HEAD,
            TieBreak.WINS,
        ),
    ),
    "cards": Scoring(
        win=3,
        draw=1,
        bye=3,
        tie_breaks=(
            TieBreak.OPPONENTS_MATCH_WIN,
            TieBreak.GAME_DIFFERENCE,
            TieBreak.HEAD_TO_HEAD,
        ),
    ),
}
# Article 8 of FIDE's Tie-Break Regulations of March 2026 bars every kind of Buchholz from round
# robins. The order is the one that FIDE used to recommend for them.
ROUND_ROBIN_PRESETS = PRESETS | {
    "chess": replace(
        PRESETS["chess"],
        tie_breaks=(TieBreak.HEAD_TO_HEAD, TieBreak.WINS, TieBreak.SONNEBORN_BERGER),
    )
}
PRESET_LABELS = {
    "standard": "Standard",
    "chess": "Chess",
    "football": "Football",
    "cards": "Card games",
}
