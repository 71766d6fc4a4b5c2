"""What the import pages draw: example sheets, and the notice above a preview."""

from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from core.messages import Text
from core.wording import whole_number
from exchange.sheets.services.previews import UploadPreview


class ExampleSheet(NamedTuple):
    title: Text
    note: Text
    # Never translated, since these are headers and cells that the reader knows.
    rows: list[list[str]]


class PreviewNotice(NamedTuple):
    # The notice's CSS class.
    tone: str
    headline: Text


EXAMPLES = [
    ExampleSheet(
        _("A row a match."),
        _("Join team-mates with +."),
        [
            ["Date", "Side A", "Side B", "Score"],
            ["2025-01-05", "Ana", "Ben", "11-7"],
            ["2025-01-12", "Ana + Cy", "Ben + Di", "6-3 7-5"],
        ],
    ),
    ExampleSheet(
        _("Winner and loser."),
        _("Without dates, the file's order counts."),
        [["Winner", "Loser"], ["Ana", "Ben"], ["Cy", "Ana"]],
    ),
    ExampleSheet(
        _("A row a participant."),
        _("For races and board games."),
        [
            ["Match", "Date", "Player", "Place"],
            ["1", "2025-01-05", "Ana", "1"],
            ["1", "2025-01-05", "Ben", "2"],
            ["1", "2025-01-05", "Cy", "DNF"],
        ],
    ),
    ExampleSheet(
        _("Players."),
        _("A starting rating is optional."),
        [["Name", "Elo"], ["Ana", "1620"], ["Ben", "1480"], ["Cy", ""]],
    ),
]


def preview_notice(preview: UploadPreview, *, has_errors: bool) -> PreviewNotice:
    """Sum up a preview in one sentence. `has_errors` is about the form below it."""
    if has_errors:
        return PreviewNotice("error", _("Nothing has changed yet. See what is marked below."))
    if preview.problem:
        return PreviewNotice("error", preview.problem["message"])
    if preview.is_blank:
        return PreviewNotice("error", _("The file has no row that can be imported."))
    if preview.bad_row_count or preview.needs_answer:
        return PreviewNotice("warning", _findings(preview))
    return PreviewNotice("success" if preview.summary else "", _findings(preview))


def _findings(preview: UploadPreview) -> Text:
    if preview.summary and preview.bad_row_count:
        found = ngettext(
            'Found %(new)s, and <a href="#bad-rows">%(count)s bad row</a>.',
            'Found %(new)s, and <a href="#bad-rows">%(count)s bad rows</a>.',
            preview.bad_row_count,
        )
        count = whole_number(preview.bad_row_count)
        return SafeString(found % {"new": escape(preview.summary), "count": count})
    if preview.summary:
        return _("Found %(new)s.") % {"new": preview.summary}
    if preview.question:
        return SafeString(
            _('The file has no new matches, but see <a href="#changes">the rows that differ</a>.')
        )
    if preview.is_made:
        return _("There is nothing new in this file.")
    return _("There is no preview yet.")
