"""Reads a sheet of results, in any shape, into matches in the order played."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from exchange.sheets.reader.headers.layouts import SheetShape
from exchange.sheets.reader.report import BadRows, ImportReport
from exchange.sheets.reader.rows.common import Context, ReadMatch
from exchange.sheets.reader.rows.export_rows import is_export
from exchange.sheets.reader.rows.match_rows import read_match_rows
from exchange.sheets.reader.rows.order_of_play import in_order_of_play
from exchange.sheets.reader.rows.participant_rows import read_participant_rows
from exchange.sheets.reader.sheet import Progress, Sheet
from leagues.rules.results import Result


@dataclass(frozen=True)
class ReadResults:
    matches: list[ReadMatch]
    report: ImportReport
    newest_first: bool
    # Whether rounds or match numbers put matches in another order than the file's.
    is_reordered: bool

    @property
    def bad_rows(self) -> BadRows:
        return self.report.bad_rows


def read_results(sheet: Sheet, context: Context, progress: Progress | None = None) -> ReadResults:
    sheet.check_layout()
    layout, report = sheet.layout, ImportReport()
    read = read_participant_rows if layout.shape is SheetShape.PARTICIPANTS else read_match_rows
    matches = list(read(sheet, context, report, progress))
    newest_first = _runs_backwards(matches)
    if newest_first:
        matches.reverse()
    if "date" in layout.columns:
        matches.sort(key=attrgetter("result.played_at"))
    # An export is in the order that was rated, which a copy of the league must keep.
    has_order = layout.columns.keys() & {"round", "match"} and not is_export(layout.headers)
    ordered = in_order_of_play(matches) if has_order else matches
    return ReadResults(ordered, report, newest_first, ordered != matches)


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
