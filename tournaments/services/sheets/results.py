"""Importing a sheet of results."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from django.utils import timezone

from core.bulk import insert_rows, reserve_ids
from core.errors import Refusal
from core.wording import counted
from tournaments.exchange.sheets.dates import DateOrder
from tournaments.exchange.sheets.fingerprints import fingerprinter
from tournaments.exchange.sheets.layouts import Shape
from tournaments.exchange.sheets.reading import Context, ReadMatch
from tournaments.exchange.sheets.results import read_results, scores_run_low
from tournaments.exchange.sheets.sheet import Sheet
from tournaments.exchange.sheets.tables import quoted
from tournaments.models import Import, Match, Participation
from tournaments.results import settle
from tournaments.services.editing import Edit
from tournaments.services.matches import PARTICIPATION_FIELDS, participation_rows
from tournaments.services.sheets.batches import short_write, touch_histories
from tournaments.services.sheets.plans import Plan
from tournaments.services.sheets.rosters import check_names, enrol
from tournaments.services.sheets.stored import stored_matches

SIDES_AT_ONCE = 5000
SIDES_IN_SAMPLE = 4

_MATCH_FIELDS = [
    *("id", "discipline_id", "fingerprint", "weight"),
    *("played_at", "first_side_at_home", "is_rated", "event"),
]


class ResultsPlan(Plan):
    @property
    def is_blank(self) -> bool:
        return not self._matches

    @property
    def adds_nothing(self) -> bool:
        return not self._new

    def describe(self) -> str:
        matches = counted(len(self._new), "match", "matches")
        newcomers = self.roster.new_count
        return f"{matches} and {counted(newcomers, 'new player')}" if newcomers else matches

    def remarks(self) -> Iterator[str]:
        yield from super().remarks()
        if self._newest_first:
            yield "The file runs newest first, so it is read from the bottom up."
        if self._matches and not self._matches[0].result.played_at:
            yield "The file has no dates, so its matches are dated today, in the file's order."
        pairs = (name for name in self._names if re.search("[&/]", name))
        if self._joins_team_mates and (pair := next(pairs, None)):
            yield f"{quoted(pair)} is read as one player. Join team-mates with +."
        if known := len(self._matches) - len(self._new):
            yield f"The league already has {known:,} of the file's {len(self._matches):,} matches."

    def sample(self, count: int) -> list[dict[str, object]]:
        return [self._shown(self._matches[index]) for index in self._new[:count]]

    def check_same_players(self) -> None:
        if self.roster.corrections:
            for match in self._new_matches():
                self._check_corrections(match)

    def _shown(self, match: ReadMatch) -> dict[str, object]:
        result = match.result
        time = result.played_at and result.played_at.astimezone(self.league.tzinfo)
        sides = result.sides
        if len(sides) > 2:
            sides = tuple(sorted(sides, key=lambda side: side.place or 0))
        return {
            "row": match.row,
            "date": time and f"{time.day} {time:%b %Y %H:%M}".removesuffix(" 00:00"),
            "sides": [
                {
                    "name": " + ".join(p.name for p in side.players),
                    "place": side.place,
                    "score": side.score,
                }
                for side in sides[:SIDES_IN_SAMPLE]
            ],
            "more_sides": max(len(sides) - SIDES_IN_SAMPLE, 0),
            "at_home": result.first_side_at_home and len(sides) == 2,
            "rated": result.rated,
            "about": " · ".join(filter(None, [match.discipline, result.event])),
        }

    def _read(self, sheet: Sheet) -> None:
        context = Context(
            self.league.tzinfo,
            timezone.now(),
            DateOrder(self.choices.dates) if self.choices.dates else None,
            lowest_wins=lambda name: self.disciplines[name].lowest_wins,
            check=self.disciplines.check,
        )
        read = read_results(sheet, context, self._report_reading)
        self._matches, self._newest_first = read.matches, read.newest_first
        self.bad_rows = read.bad_rows
        self._joins_team_mates = sheet.layout.shape is not Shape.PARTICIPANTS
        self._fingerprint = fingerprinter()
        self._fingerprints = array(
            "q", (self._fingerprint(self._slug(match), match.result) for match in self._matches)
        )

    def _compare(self) -> None:
        self._new = self._not_recorded(self._not_imported())
        sides = (side for match in self._new_matches() for side in match.result.sides)
        spellings = Counter(player.name for side in sides for player in side.players)
        # A new player takes the first spelling, which should be the usual one and not a slip.
        self._names = [name for name, _ in spellings.most_common()]
        self._discipline_names = list(dict.fromkeys(m.discipline for m in self._new_matches()))
        self.roster = check_names(self.league, self._names, self.choices.same_players)
        for discipline in self.disciplines.unsaved(self._discipline_names):
            played = (m.result for m in self._new_matches() if self._slug(m) == discipline.slug)
            discipline.lowest_wins = scores_run_low(played)

    def _not_imported(self) -> "array[int]":
        """Rows that no import has brought, whatever has become of its matches since."""
        imported = Match.objects.filter(
            discipline__league_id=self.league.pk or 0, fingerprint__isnull=False
        )
        stock = Counter(imported.values_list("fingerprint", flat=True).iterator())
        return self._beyond(stock, range(len(self._matches)))

    def _not_recorded(self, rows: "array[int]") -> "array[int]":
        """Leave out matches that came some other way, as in a league's own export."""
        times = [self._matches[index].result.played_at for index in rows[:1] + rows[-1:]]
        if not (self.league.pk and times and all(times)):
            return rows
        in_file = set(self._fingerprints)
        stock: Counter[int | None] = Counter()
        for discipline in self.league.disciplines.all():
            during = discipline.matches.standing().filter(played_at__range=times)
            # Those that a row of this file has already been matched to.
            taken = {pk for pk, mark in during.values_list("pk", "fingerprint") if mark in in_file}
            stock.update(
                self._fingerprint(discipline.slug, stored.result)
                for stored in stored_matches(during, self.league.tzinfo)
                if stored.point.match_id not in taken
            )
        return self._beyond(stock, rows)

    def _beyond(self, stock: Counter[int | None], rows: Iterable[int]) -> "array[int]":
        """A stored match accounts for one row, so that two identical rows are two matches."""
        left = array("q")
        for index in rows:
            if stock.get(self._fingerprints[index]):
                stock[self._fingerprints[index]] -= 1
            else:
                left.append(index)
        return left

    def _check_corrections(self, match: ReadMatch) -> None:
        corrections = self.roster.corrections
        if not any(p.name in corrections for side in match.result.sides for p in side.players):
            return
        sides = tuple(
            replace(s, players=tuple(replace(p, name=self.roster.meant(p.name)) for p in s.players))
            for s in match.result.sides
        )
        try:
            settle(replace(match.result, sides=sides))
        except Refusal as refusal:
            message = f"Two of those names meet in row {match.row}, so they cannot be one player."
            raise Refusal(message, field="same_players") from refusal

    def _new_matches(self) -> Iterator[ReadMatch]:
        return map(self._matches.__getitem__, self._new)

    def _slug(self, match: ReadMatch) -> str:
        return self.disciplines[match.discipline].slug

    def _write(self, batch: Import) -> None:
        saved = self.disciplines.save(batch, self._discipline_names)
        disciplines = {name: discipline.pk for name, discipline in saved.items()}
        players = enrol(batch, self._names, self.roster)
        now = timezone.now()
        written = 0
        for rows in self._portions():
            with short_write(batch):
                self._insert(batch, rows, disciplines, players, now)
            written += len(rows)
            self._report_saving(written / len(self._new))

    def _portions(self) -> Iterator[list[int]]:
        portion, sides = [], 0
        for index in self._new:
            portion.append(index)
            sides += len(self._matches[index].result.sides)
            if sides >= SIDES_AT_ONCE or index == self._new[-1]:
                yield portion
                portion, sides = [], 0

    def _insert(
        self,
        batch: Import,
        rows: list[int],
        disciplines: dict[str, int],
        players: dict[str, int],
        now: datetime,
    ) -> None:
        matches, participations = [], []
        for pk, index in zip(reserve_ids(Match, len(rows)), rows, strict=True):
            _, discipline, result, weight = self._matches[index]
            about = result.played_at or now, result.first_side_at_home, result.rated, result.event
            matches.append((pk, disciplines[discipline], self._fingerprints[index], weight, *about))
            participations += participation_rows(pk, result, players)
        insert_rows(Match, _MATCH_FIELDS, matches, batch=batch)
        insert_rows(Participation, PARTICIPATION_FIELDS, participations)

    def _reveal(self, edit: Edit, batch: Import) -> None:
        touch_histories(edit, batch)
