"""How Challonge ranks a table, as nearly as Tiltyard's points and tie-breaks allow."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from core.errors import Refusal
from core.messages import Text
from core.messages import gettext as _
from exchange.challonge.export import Export
from exchange.other_tools.reader.notes import tie_breaks_in_words, unknown_tie_breaks
from exchange.sheets.reader.tables import quoted
from tournaments.formats.base import Format
from tournaments.formats.scoring import Scoring, TieBreak

_SAME = {
    "match wins vs tied": TieBreak.HEAD_TO_HEAD,
    "match wins": TieBreak.WINS,
    "game difference": TieBreak.GAME_DIFFERENCE,
    "points scored": TieBreak.SCORE_FOR,
    "points difference": TieBreak.SCORE_DIFFERENCE,
    "median buchholz": TieBreak.MEDIAN_BUCHHOLZ,
}
_NEAREST = _SAME | dict.fromkeys(("game wins", "game win percentage"), TieBreak.GAME_DIFFERENCE)
_BY_POINTS = ("", "match wins", "custom", "swiss system points")


def scoring_of(export: Export, kind: type[Format], *, lowest_wins: bool) -> Scoring:
    """Read the points and tie-breaks. A ranking other than by points becomes a tie-break."""
    first = [] if export.ranked_by in _BY_POINTS else [export.ranked_by]
    named = [_NEAREST[name] for name in [*first, *export.tie_breaks] if name in _NEAREST]
    scoring = Scoring(lowest_wins=lowest_wins)
    scoring = replace(scoring, tie_breaks=tuple(dict.fromkeys(named)) or scoring.tie_breaks)
    win, draw, bye = _match_points(export, kind)
    # Challonge can score by games alone, with a match worth nothing.
    with suppress(Refusal):
        return replace(scoring, win=win, draw=draw, bye=bye)
    return scoring


def scoring_notes(export: Export, options: Format) -> Iterator[Text]:
    kind, scoring = type(options), options.scoring
    if export.ranked_by not in _BY_POINTS:
        yield _(
            "Tiltyard has no rule to rank by %(ranking)s first. "
            "It ranks by match points, and then by: %(used)s."
        ) % {"ranking": quoted(export.ranked_by), "used": tie_breaks_in_words(scoring)}
    if unknown := [quoted(name) for name in export.tie_breaks if name not in _SAME]:
        yield unknown_tie_breaks(unknown, scoring)
    if _match_points(export, kind) != (scoring.win, scoring.draw, scoring.bye):
        yield _("Tiltyard has no rule for the file’s match points, and gives 1 a win and ½ a draw.")
    if any(_game_points(export, kind)):
        yield _("Tiltyard gives no points for games won or tied, only for matches.")


def _match_points(export: Export, kind: type[Format]) -> tuple[float, float, float]:
    """Return the points for a win, a draw and a bye."""
    if kind.is_swiss:
        return export.pts_for_match_win, export.pts_for_match_tie, export.pts_for_bye
    # Challonge's API gives a round robin's points for the "custom" ranking only.
    if export.ranked_by == "match wins":
        return 1, 0, 0
    return export.rr_pts_for_match_win, export.rr_pts_for_match_tie, 0.0


def _game_points(export: Export, kind: type[Format]) -> tuple[float, ...]:
    if kind.is_swiss:
        return export.pts_for_game_win, export.pts_for_game_tie
    if export.ranked_by in ("", "custom"):
        return export.rr_pts_for_game_win, export.rr_pts_for_game_tie
    return ()
