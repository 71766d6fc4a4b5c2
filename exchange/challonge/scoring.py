"""How Challonge ranks a table, as nearly as Tiltyard's points and tie-breaks allow."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from core.errors import Refusal
from exchange.challonge.export import Export
from exchange.other_tools.reader.notes import listed, tie_breaks_in_words
from exchange.sheets.reader.tables import quoted
from tournaments.formats.options import Format, Options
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


def scoring_of(export: Export, kind: Format, *, lowest_wins: bool) -> Scoring:
    """A table is ranked by points, so any other ranking becomes its first tie-break."""
    first = [] if export.ranked_by in _BY_POINTS else [export.ranked_by]
    named = [_NEAREST[name] for name in [*first, *export.tie_breaks] if name in _NEAREST]
    scoring = Scoring(lowest_wins=lowest_wins)
    scoring = replace(scoring, tie_breaks=tuple(dict.fromkeys(named)) or scoring.tie_breaks)
    win, draw, bye = _match_points(export, kind)
    # Challonge can score by games alone, with a match worth nothing.
    with suppress(Refusal):
        return replace(scoring, win=win, draw=draw, bye=bye)
    return scoring


def scoring_notes(export: Export, options: Options) -> Iterator[str]:
    kind, scoring = options.format, options.scoring
    used = tie_breaks_in_words(scoring)
    if export.ranked_by not in _BY_POINTS:
        yield (
            f"Tiltyard has no rule to rank by {quoted(export.ranked_by)} first. "
            f"It ranks by match points, and then by: {used}."
        )
    if unknown := [quoted(name) for name in export.tie_breaks if name not in _SAME]:
        yield f"Tiltyard has no tie-break {listed(unknown)}. It uses: {used}."
    if _match_points(export, kind) != (scoring.win, scoring.draw, scoring.bye):
        yield "Tiltyard has no rule for the file’s match points, and gives 1 a win and ½ a draw."
    if any(_game_points(export, kind)):
        yield "Tiltyard gives no points for games won or tied, only for matches."


def _match_points(export: Export, kind: Format) -> tuple[float, float, float]:
    """For a win, a draw and a bye."""
    if kind is Format.SWISS:
        return export.pts_for_match_win, export.pts_for_match_tie, export.pts_for_bye
    # Challonge's API gives a round robin's points for the "custom" ranking only.
    if export.ranked_by == "match wins":
        return 1, 0, 0
    return export.rr_pts_for_match_win, export.rr_pts_for_match_tie, 0.0


def _game_points(export: Export, kind: Format) -> tuple[float, ...]:
    if kind is Format.SWISS:
        return export.pts_for_game_win, export.pts_for_game_tie
    if export.ranked_by in ("", "custom"):
        return export.rr_pts_for_game_win, export.rr_pts_for_game_tie
    return ()
