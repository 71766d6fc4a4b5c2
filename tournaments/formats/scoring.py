"""What a result is worth, and which tie-breaks follow in what order."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field, StrictBool, StrictFloat, StrictInt
from pydantic.dataclasses import dataclass

from core.errors import Refusal
from core.messages import Text, pgettext
from core.messages import gettext as _
from core.wording import percentage, plain_number
from tournaments.formats.pairings import Kind, Pairing
from tournaments.formats.validation import or_refuse

MAX_POINTS = 100


class TieBreak(StrEnum):
    """A stored name, with its label and the short heading of its column in a table."""

    label: Text
    short: Text

    HEAD_TO_HEAD = (
        "head_to_head",
        pgettext("tie-break", "Head-to-head"),
        pgettext("tie-break, in short", "H2H"),
    )
    WINS = "wins", _("Wins"), pgettext("tie-break", "Wins")
    GAME_DIFFERENCE = (
        "game_difference",
        pgettext("tie-break", "Game difference"),
        pgettext("tie-break, in short", "Games ±"),
    )
    SCORE_DIFFERENCE = (
        "score_difference",
        pgettext("tie-break", "Score difference"),
        pgettext("tie-break, in short", "Score ±"),
    )
    SCORE_FOR = (
        "score_for",
        pgettext("tie-break", "Score for"),
        pgettext("tie-break, in short", "For"),
    )
    BUCHHOLZ = (
        "buchholz",
        pgettext("tie-break", "Buchholz"),
        pgettext("tie-break, in short", "BH"),
    )
    BUCHHOLZ_CUT_1 = (
        "buchholz_cut_1",
        pgettext("tie-break", "Buchholz cut 1"),
        pgettext("tie-break, in short", "BH-C1"),
    )
    MEDIAN_BUCHHOLZ = (
        "median_buchholz",
        pgettext("tie-break", "Median Buchholz"),
        pgettext("tie-break, in short", "BH-M1"),
    )
    SONNEBORN_BERGER = (
        "sonneborn_berger",
        pgettext("tie-break", "Sonneborn-Berger"),
        pgettext("tie-break, in short", "SB"),
    )
    SONNEBORN_BERGER_CUT_1 = (
        "sonneborn_berger_cut_1",
        pgettext("tie-break", "Sonneborn-Berger cut 1"),
        pgettext("tie-break, in short", "SB-C1"),
    )
    OPPONENTS_MATCH_WIN = (
        "opponents_match_win",
        pgettext("tie-break", "Opponents’ match-win percentage"),
        pgettext("tie-break, in short", "OMW"),
    )

    def __new__(cls, value: str, label: Text = "", short: Text = "") -> "TieBreak":
        member = str.__new__(cls, value)
        member._value_, member.label, member.short = value, label, short
        return member

    def show(self, value: float | None) -> str:
        if value is None:
            return ""
        if self is TieBreak.OPPONENTS_MATCH_WIN:
            return percentage(value, 2)
        is_difference = self in (TieBreak.GAME_DIFFERENCE, TieBreak.SCORE_DIFFERENCE)
        return ("+" if is_difference and value > 0 else "") + show_number(value)


def show_number(value: float) -> str:
    """Write points or a score with no trailing zeros, and with a real minus sign."""
    digits = f"{value:z.3f}".rstrip("0").rstrip(".").replace("-", "−")
    return digits.replace(".", plain_number(0.5).strip("05")) if "." in digits else digits


def plural_count(points: float) -> int:
    """Give `ngettext` a whole number for these points. A fraction takes the plural."""
    return int(points) if points == int(points) else 2


_BAD_POINTS = {
    "win": _("Points for a win must be a number from 0 to %(most)s."),
    "draw": _("Points for a draw must be a number from 0 to %(most)s."),
    "loss": _("Points for a loss must be a number from 0 to %(most)s."),
    "bye": _("Points for a bye must be a number from 0 to %(most)s."),
}


def _not_tie_breaks(option: str) -> Text:
    return _("Tie-breaks are a list, chosen from %(names)s.") % {"names": ", ".join(TieBreak)}


# A whole number stays whole, so that it is stored as it was given.
_Points = Annotated[
    StrictInt | StrictFloat,
    Field(ge=0, le=MAX_POINTS),
    or_refuse(lambda result: _BAD_POINTS[result] % {"most": MAX_POINTS}),
]
_Switch = Annotated[
    StrictBool,
    or_refuse(lambda option: _("%(option)s must be true or false.") % {"option": option}),
]


@dataclass(frozen=True, slots=True)
class Scoring:
    win: _Points = 1
    draw: _Points = 0.5
    loss: _Points = 0
    bye: _Points = 1
    tie_breaks: Annotated[tuple[TieBreak, ...], or_refuse(_not_tie_breaks)] = (
        TieBreak.HEAD_TO_HEAD,
        TieBreak.BUCHHOLZ,
        TieBreak.GAME_DIFFERENCE,
        TieBreak.SCORE_DIFFERENCE,
        TieBreak.SCORE_FOR,
    )
    fide_unplayed: _Switch = False
    lowest_wins: _Switch = False

    def __post_init__(self) -> None:
        if self.win <= self.loss:
            raise Refusal(_("A win must be worth more than a loss."), field="win")
        if not self.loss <= self.draw <= self.win:
            raise Refusal(_("A draw must be worth from a loss up to a win."), field="draw")
        if len(set(self.tie_breaks)) < len(self.tie_breaks):
            raise Refusal(_("Use each tie-break once."), field="tie_breaks")

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> "Scoring":
        known = [field.name for field in fields(cls)]
        if unknown := [name for name in given if name not in known]:
            message = _("Scoring has no %(option)r. It has: %(known)s.")
            values = {"option": unknown[0], "known": ", ".join(known)}
            raise Refusal(message % values, field="scoring")
        return cls(**given)

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"tie_breaks": [tie_break.value for tie_break in self.tie_breaks]}

    def points(self, pairing: Pairing, entrant: int) -> float:
        """Count what `entrant` earned from a pairing. Failing to appear earns nothing."""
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
PRESET_LABELS = {
    "standard": pgettext("scoring preset", "Standard"),
    "chess": pgettext("scoring preset", "Chess"),
    "football": pgettext("scoring preset", "Football"),
    "cards": pgettext("scoring preset", "Card games"),
}
