"""Reads a sheet of results, in any shape, into matches in the order played."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from tournaments.exchange.sheets.layouts import Shape
from tournaments.exchange.sheets.match_rows import read_match_rows
from tournaments.exchange.sheets.participant_rows import read_participant_rows
from tournaments.exchange.sheets.reading import Context, ReadMatch
from tournaments.exchange.sheets.sheet import Progress, Sheet
from tournaments.exchange.sheets.tables import BadRows
from tournaments.results import Result


@dataclass(frozen=True)
class ReadResults:
    matches: list[ReadMatch]
    bad_rows: BadRows
    newest_first: bool


def read_results(sheet: Sheet, context: Context, progress: Progress | None = None) -> ReadResults:
    sheet.check_layout()
    read = read_participant_rows if sheet.layout.shape is Shape.PARTICIPANTS else read_match_rows
    bad_rows = BadRows()
    matches = list(read(sheet, context, bad_rows, progress))
    newest_first = _runs_backwards(matches)
    if newest_first:
        matches.reverse()
    if "date" in sheet.layout.columns:
        matches.sort(key=attrgetter("result.played_at"))
    return ReadResults(matches, bad_rows, newest_first)


def scores_run_low(results: Iterable[Result]) -> bool:
    """Whether the better place mostly goes to the lower score, as in golf."""
    balance = 0
    for result in results:
        a, b = result.sides[:2]
        if a.place and b.place and a.score is not None and b.score is not None:
            agreement = (a.place - b.place) * (a.score - b.score)
            balance += (agreement > 0) - (agreement < 0)
    return balance > 0


def _runs_backwards(matches: list[ReadMatch]) -> bool:
    """Whether the dates fall down the sheet, allowing for the odd row that was added late."""
    falls = rises = 0
    for above, below in pairwise(filter(None, (match.result.played_at for match in matches))):
        falls += below < above
        rises += below > above
    return falls > 2 * rises
