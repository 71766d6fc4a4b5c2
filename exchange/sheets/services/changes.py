"""What becomes of each row, given the organiser's answer about the rows that have changed."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from hashlib import blake2b
from itertools import chain, islice
from typing import NamedTuple

from core.errors import Refusal
from core.wording import counted
from exchange.sheets.reader.reading import ReadMatch
from exchange.sheets.reader.resemblance import FileRows, Stored, adds_details, corrected
from exchange.sheets.reader.undated import Pairs
from exchange.sheets.services.comparing import RowMatcher
from exchange.sheets.services.corrections import MAX_CORRECTIONS
from exchange.sheets.services.previews import match_in_words
from leagues.models import League, Match

CHANGES_LISTED = 200


class ChangedRowAction(StrEnum):
    CORRECT = "correct"
    ADD = "add"


class ChangedRow(NamedTuple):
    row: int
    in_file: str
    in_league: str


class ChangedRowsQuestion(NamedTuple):
    text: str
    # What each `ChangedRowAction` would do.
    correct: str
    add: str
    changes: list[ChangedRow]
    unlisted: int
    # Without an answer the file is refused. Otherwise the matches only stay as they are.
    is_required: bool
    # Tells whether an answer was given about these very rows and matches.
    digest: str

    def lines(self) -> list[str]:
        listed = [f"Row {c.row}: {c.in_file}. The league has: {c.in_league}." for c in self.changes]
        return [
            *listed,
            *([f"And {self.unlisted:,} more."] if self.unlisted else []),
            f"--changed correct: {self.correct}",
            *([f"--changed add: {self.add}"] if self.is_required else []),
        ]


class Correction(NamedTuple):
    position: int
    match_id: int
    match: ReadMatch


class Changes:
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
            message = f"Row {row} is a tournament's match. Correct it in the tournament instead."
            raise Refusal(message, field="changed")

    def remarks(self) -> Iterator[str]:
        found = self._found
        known = sum(map(bool, found.known))
        known += len(found.doubtful) if self._answer == ChangedRowAction.CORRECT else 0
        if known:
            yield f"The league already has {known:,} of the file's {len(self._rows):,} matches."
        if found.repeats:
            yield (
                f"The file repeats {counted(found.repeats, 'result')} of an earlier one without "
                "dates, but does not begin with all its rows. So these count as new matches."
            )
        if waiting := len(self._wanted) - len(self.corrections):
            yield (
                f"One import corrects at most {MAX_CORRECTIONS:,} matches. "
                f"Import the file again for the other {waiting:,}."
            )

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
        rows = counted(len(shown), "row")
        if found.doubtful or (found.changed and not self._rows.matches[0].result.played_at):
            same = counted(len(found.doubtful) + sum(map(bool, found.known)), "row")
            text = (
                f"The file has no dates, and is much like an earlier one: {same} the same, "
                f"and {len(shown):,} changed."
            )
            correct = "It is that file, mended. Correct its matches, and add only the other rows."
            add = "It is another file. Add these rows as new matches, the unchanged ones too."
        elif found.changed:
            text = (
                f"The file differs from the league in {rows}. Is that a correction, or a new match?"
            )
            correct = "A correction. Change what the league has."
            add = "A new match. Keep what the league has, and add it."
        else:
            text = f"The file has {rows} with games, a round or an ending that the league lacks."
            correct, add = "Add these to the matches.", "Leave the matches as they are."
        changes = sorted(self._change(*pair) for pair in self._with_sides(shown, CHANGES_LISTED))
        pairs = chain(found.changed.items(), found.doubtful.items())
        marks = sorted((self._rows.fingerprints[i], m.id, m.fingerprint or 0) for i, m in pairs)
        digest = blake2b(repr(marks).encode(), digest_size=8).hexdigest()
        return ChangedRowsQuestion(
            text, correct, add, changes, len(shown) - len(changes), bool(marks), digest
        )

    def _change(self, index: int, stored: Stored) -> ChangedRow:
        row, old = self._rows[index], stored.result
        if not row.result.played_at:
            old = replace(old, played_at=None)
        extras = [(row.discipline, stored.discipline)]
        if "match_weight" in self._rows.fields:
            extras.append((f"weight {row.weight:g}", f"weight {stored.weight:g}"))
        differing = [pair for pair in extras if pair[0] != pair[1]]
        return ChangedRow(
            row.row,
            match_in_words(row.result, self._zone, *(ours for ours, _ in differing)),
            match_in_words(old, self._zone, *(theirs for _, theirs in differing)),
        )
