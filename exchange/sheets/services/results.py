"""Importing a sheet of results."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from django.utils import timezone

from core.errors import Refusal
from core.messages import Text
from core.messages import gettext as _
from exchange.sheets.reader.cells.dates import DateOrder
from exchange.sheets.reader.duplicates.comparisons import FileRows
from exchange.sheets.reader.headers.layouts import SheetShape
from exchange.sheets.reader.rows.common import Context, ReadMatch
from exchange.sheets.reader.rows.results import read_results, scores_run_low
from exchange.sheets.reader.sheet import Sheet
from exchange.sheets.reader.tables import quoted
from exchange.sheets.services.changed_rows import ChangedRows, ChangedRowsQuestion
from exchange.sheets.services.corrections import Corrections
from exchange.sheets.services.match_descriptions import sample_match
from exchange.sheets.services.plans import ImportPlan
from exchange.sheets.services.player_names import add_players, check_names
from leagues.models import Import
from leagues.rules.results import Result, settle
from leagues.services.bulk_matches import NewMatch, write_matches
from leagues.services.editing import Edit
from leagues.services.hidden_imports import touch_histories


class ResultsPlan(ImportPlan):
    @property
    def is_blank(self) -> bool:
        return not self._matches

    @property
    def adds_nothing(self) -> bool:
        return not (self._new or self._changes.corrections)

    @property
    def question(self) -> ChangedRowsQuestion | None:
        return self._changes.question

    def counts(self) -> dict[str, int]:
        counts = {
            "matches": len(self._new),
            "corrections": len(self._changes.corrections),
            "new_players": self.names.new_count,
        }
        found = {kind: count for kind, count in counts.items() if count}
        return found if counts["corrections"] else {"matches": 0} | found

    def remarks(self) -> Iterator[Text]:
        yield from super().remarks()
        if self._read_results.newest_first:
            yield _("The file runs newest first, so it is read from the bottom up.")
        if self._read_results.is_reordered:
            yield _("Matches of one day are put in order by their rounds and numbers.")
        if self._matches and not self._matches[0].result.played_at:
            yield _("The file has no dates, so its matches are dated today.")
        if self._layout.has_score_against_column_order:
            first = quoted(self._layout.headers[self._layout.columns["side_a"]])
            yield _("The first number of a score is read as that of %(side)s.") % {"side": first}
        pairs = (name for name in self._spellings if re.search("[&/]", name))
        if self._layout.shape is not SheetShape.PARTICIPANTS and (pair := next(pairs, None)):
            remark = _("%(name)s is read as one player. Join team-mates with +.")
            yield remark % {"name": quoted(pair)}
        for each in self.disciplines.used(self._discipline_names):
            played = (
                m.result for m in self._new_matches() if self.disciplines[m.discipline] is each
            )
            if not each.lowest_wins and scores_run_low(played):
                yield _(
                    "The places mostly go to the lower score, but in %(discipline)s the highest "
                    "wins. The places stand, and so does that setting."
                ) % {"discipline": each}
        yield from self._changes.remarks()

    def sample(self, count: int) -> list[dict[str, object]]:
        return [sample_match(self._matches[i], self.league.tzinfo) for i in self._new[:count]]

    def texts_in_file(self) -> Iterator[str]:
        for match in self._matches:
            yield from (player.name for side in match.result.sides for player in side.players)
            yield from (match.discipline, match.result.event, match.result.round)

    def check_choices(self) -> None:
        self._changes.check()
        if self.names.corrections:
            for match in self._incoming():
                self._check_same_players(match)

    def _read(self, sheet: Sheet) -> None:
        context = Context(
            self.league.tzinfo,
            timezone.now(),
            DateOrder(self.choices.dates) if self.choices.dates else None,
            lowest_wins=lambda name: self.disciplines[name].lowest_wins,
            check=self.disciplines.check,
        )
        read = self._read_results = read_results(sheet, context, self._report_reading)
        self._matches, self.report, self._layout = read.matches, read.report, sheet.layout
        self._rows = FileRows(read.matches, self._slug, set(sheet.layout.columns))
        order = sorted(range(len(read.matches)), key=lambda index: read.matches[index].row)
        self._file_order = array("q", order[::-1] if read.newest_first else order)

    def _compare(self) -> None:
        self._changes = ChangedRows(self.league, self._rows, self._file_order, self.choices.changed)
        self._new = self._changes.new
        sides = (side for match in self._incoming() for side in match.result.sides)
        spellings = Counter(player.name for side in sides for player in side.players)
        # A new player takes the first spelling, which should be the usual one and not a slip.
        self._spellings = [name for name, _count in spellings.most_common()]
        self._discipline_names = list(dict.fromkeys(m.discipline for m in self._incoming()))
        self.names = check_names(self.league, self._spellings, self.choices.same_players)

    def _check_same_players(self, match: ReadMatch) -> None:
        corrections = self.names.corrections
        if not any(p.name in corrections for side in match.result.sides for p in side.players):
            return
        sides = tuple(
            replace(s, players=tuple(replace(p, name=self.names.meant(p.name)) for p in s.players))
            for s in match.result.sides
        )
        try:
            settle(Result(sides))
        except Refusal as refusal:
            message = _("Two of those names meet in row %(row)d, so they cannot be one player.")
            raise Refusal(message % {"row": match.row}, field="same_players") from refusal

    def _new_matches(self) -> Iterator[ReadMatch]:
        return map(self._matches.__getitem__, self._new)

    def _incoming(self) -> Iterator[ReadMatch]:
        return chain(self._new_matches(), (each.match for each in self._changes.corrections))

    def _slug(self, discipline: str) -> str:
        return self.disciplines[discipline].slug

    def _write(self, batch: Import) -> None:
        saved = self.disciplines.save(batch, self._discipline_names)
        disciplines = {name: discipline.pk for name, discipline in saved.items()}
        players = add_players(batch, self._spellings, self.names)
        ids = write_matches(
            batch,
            self._to_write(disciplines, players),
            progress=lambda written: self._report_saving(written / len(self._new)),
        )
        match_ids = array("q", self._changes.match_ids)
        for index, pk in zip(self._new, ids, strict=True):
            match_ids[index] = pk
        batch.is_undated = not self._matches[0].result.played_at
        # The rows of a file with dates are known in any order, and sorted ids take less room.
        in_order = (match_ids[index] for index in self._file_order)
        batch.list_matches(in_order if batch.is_undated else sorted(match_ids))
        self._corrections = Corrections(batch, (c.match_id for c in self._changes.corrections))
        for index, match_id, match in self._changes.corrections:
            mark = self._rows.fingerprints[index]
            self._corrections.add(match_id, match, mark, saved[match.discipline], players)

    def _to_write(self, disciplines: dict[str, int], players: dict[str, int]) -> Iterator[NewMatch]:
        for index in self._new:
            match, fingerprint = self._matches[index], self._rows.fingerprints[index]
            discipline_id = disciplines[match.discipline]
            yield NewMatch(match.result, players, discipline_id, match.weight, fingerprint)

    def _reveal(self, edit: Edit, batch: Import) -> None:
        touch_histories(edit, batch)
        self._corrections.write(edit)
