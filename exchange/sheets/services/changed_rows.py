"""Decides what becomes of each row, given the organiser's answer about the changed ones."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from hashlib import blake2b
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from core.errors import Refusal
from core.messages import Text, join, ngettext
from core.messages import gettext as _
from exchange.sheets.reader.duplicates.comparisons import FileRows, Stored, adds_details, corrected
from exchange.sheets.reader.duplicates.undated_rows import Pairs
from exchange.sheets.reader.report import and_more
from exchange.sheets.reader.rows.common import ReadMatch
from exchange.sheets.services.corrections import MAX_CORRECTIONS
from exchange.sheets.services.match_descriptions import describe_match
from exchange.sheets.services.row_matching import RowMatcher
from leagues.models import League, Match

CHANGES_LISTED = 200

_WEIGHT = _("weight %(weight)s")


class ChangedRowAction(StrEnum):
    CORRECT = "correct"
    ADD = "add"


class ChangedRow(NamedTuple):
    row: int
    in_file: Text
    in_league: Text


class ChangedRowsQuestion(NamedTuple):
    text: Text
    # What each `ChangedRowAction` would do.
    correct: Text
    add: Text
    changes: list[ChangedRow]
    unlisted: int
    # Without an answer the file is refused. Otherwise the matches only stay as they are.
    is_required: bool
    # Tells whether an answer was given about these very rows and matches.
    digest: str

    def lines(self) -> Iterator[Text]:
        """Word the rows and the possible answers, for a command."""
        for change in self.changes:
            yield _("Row %(row)d: %(in_file)s. The league has: %(in_league)s.") % change._asdict()
        if self.unlisted:
            yield and_more(self.unlisted)
        yield join(" ", ["--changed correct:", self.correct])
        if self.is_required:
            yield join(" ", ["--changed add:", self.add])


class Correction(NamedTuple):
    position: int
    match_id: int
    match: ReadMatch


class ChangedRows:
    """Sorts a file's rows into new ones and corrections, and asks about those in doubt."""

    def __init__(self, league: League, rows: FileRows, order: Sequence[int], answer: str) -> None:
        self._zone, self._rows, self._answer = league.tzinfo, rows, answer
        found = self._found = RowMatcher(league, rows, order)
        # For each row, its match, or 0 where it is new. A row in question is not new until then.
        self.match_ids = array("q", found.known)
        if answer != ChangedRowAction.ADD:
            for index, stored in chain(found.changed.items(), found.doubtful.items()):
                self.match_ids[index] = stored.id
        self.new = array("q", (index for index, pk in enumerate(self.match_ids) if not pk))
        fuller = {
            i: m for i, m in found.doubtful.items() if adds_details(rows[i], m)
        } | found.fuller
        self._wanted = found.changed | fuller if answer == ChangedRowAction.CORRECT else {}
        self.corrections = [
            Correction(index, stored.id, self._corrected(index, stored))
            for index, stored in self._with_sides(self._wanted, MAX_CORRECTIONS)
        ]
        self.question = (
            self._question() if found.changed or found.doubtful or found.fuller else None
        )

    def check(self) -> None:
        ids = [correction.match_id for correction in self.corrections]
        if ids and (match := Match.objects.filter(pk__in=ids, fixture__isnull=False).first()):
            row = next(c.match.row for c in self.corrections if c.match_id == match.pk)
            message = _(
                "Row %(row)d is a tournament's match. Correct it in the tournament instead."
            )
            raise Refusal(message % {"row": row}, field="changed")

    def remarks(self) -> Iterator[Text]:
        found = self._found
        known = sum(map(bool, found.known))
        known += len(found.doubtful) if self._answer == ChangedRowAction.CORRECT else 0
        if known:
            yield ngettext(
                "The league already has %(known)s of the file's %(count)s matches.",
                "The league already has %(known)s of the file's %(count)s matches.",
                len(self._rows),
            ) % {"known": known, "count": len(self._rows)}
        if found.repeats:
            yield ngettext(
                "The file repeats %(count)s result of an earlier one without dates, "
                "but does not begin with all its rows. So these count as new matches.",
                "The file repeats %(count)s results of an earlier one without dates, "
                "but does not begin with all its rows. So these count as new matches.",
                found.repeats,
            ) % {"count": found.repeats}
        if waiting := len(self._wanted) - len(self.corrections):
            yield ngettext(
                "One import corrects at most %(count)s match. "
                "Import the file again for the other %(waiting)s.",
                "One import corrects at most %(count)s matches. "
                "Import the file again for the other %(waiting)s.",
                MAX_CORRECTIONS,
            ) % {"count": MAX_CORRECTIONS, "waiting": waiting}

    def _corrected(self, index: int, stored: Stored) -> ReadMatch:
        match = corrected(self._rows, self._rows[index], stored)
        return match._replace(discipline=self._rows.matches[index].discipline)

    def _with_sides(self, pairs: Pairs, limit: int) -> list[tuple[int, Stored]]:
        some = dict(islice(pairs.items(), limit))
        loaded = self._found.league_matches.with_sides(list(some.values())) if some else []
        return list(zip(some, loaded, strict=True))

    def _question(self) -> ChangedRowsQuestion:
        found = self._found
        shown = found.changed or ({} if found.doubtful else found.fuller)
        text, correct, add = self._word_question(len(shown))
        changes = [self._change(*pair) for pair in self._with_sides(shown, CHANGES_LISTED)]
        changes.sort(key=attrgetter("row"))
        pairs = chain(found.changed.items(), found.doubtful.items())
        marks = sorted((self._rows.fingerprints[i], m.id, m.fingerprint or 0) for i, m in pairs)
        digest = blake2b(repr(marks).encode(), digest_size=8).hexdigest()
        return ChangedRowsQuestion(
            text, correct, add, changes, len(shown) - len(changes), bool(marks), digest
        )

    def _word_question(self, count: int) -> tuple[Text, Text, Text]:
        """Word the question about so many rows, and the answers `correct` and `add`."""
        found = self._found
        if found.doubtful or (found.changed and not self._rows.matches[0].result.played_at):
            same = len(found.doubtful) + sum(map(bool, found.known))
            text = ngettext(
                "The file has no dates, and is much like an earlier one: "
                "%(count)s row the same, and %(changed)s changed.",
                "The file has no dates, and is much like an earlier one: "
                "%(count)s rows the same, and %(changed)s changed.",
                same,
            )
            return (
                text % {"count": same, "changed": count},
                _("It is that file, mended. Correct its matches, and add only the other rows."),
                _("It is another file. Add these rows as new matches, the unchanged ones too."),
            )
        if found.changed:
            text = ngettext(
                "The file differs from the league in %(count)s row. "
                "Is that a correction, or a new match?",
                "The file differs from the league in %(count)s rows. "
                "Is that a correction, or a new match?",
                count,
            )
            return (
                text % {"count": count},
                _("A correction. Change what the league has."),
                _("A new match. Keep what the league has, and add it."),
            )
        text = ngettext(
            "The file has %(count)s row with games, a round or an ending that the league lacks.",
            "The file has %(count)s rows with games, a round or an ending that the league lacks.",
            count,
        )
        return (
            text % {"count": count},
            _("Add these to the matches."),
            _("Leave the matches as they are."),
        )

    def _change(self, index: int, stored: Stored) -> ChangedRow:
        row, old = self._rows[index], stored.result
        if not row.result.played_at:
            old = replace(old, played_at=None)
        in_file: list[Text] = []
        in_league: list[Text] = []
        if row.discipline != stored.discipline:
            in_file.append(row.discipline)
            in_league.append(stored.discipline)
        if "match_weight" in self._rows.fields and row.weight != stored.weight:
            in_file.append(_WEIGHT % {"weight": row.weight})
            in_league.append(_WEIGHT % {"weight": stored.weight})
        return ChangedRow(
            row.row,
            describe_match(row.result, self._zone, *in_file),
            describe_match(old, self._zone, *in_league),
        )
