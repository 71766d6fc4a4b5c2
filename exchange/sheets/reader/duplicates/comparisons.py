"""Compares one row of a file with one stored match: the same, changed, or another."""

import re
from array import array
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timezone
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from typing import NamedTuple

from exchange.sheets.reader.duplicates.fingerprints import fingerprinter
from exchange.sheets.reader.rows.common import ReadMatch, remembering
from exchange.text import ENCODINGS
from leagues.rules.names import likeness_key, name_key
from leagues.rules.results import Games, Outcome, Result, Side

# Anonymising a player rewrites the events and rounds that named them.
_ANONYMISED = re.compile(r"Anonymous \d")
# Northby A and Northby B are two teams, and so are Table 1 and Table 2.
_TEAM_MARK = re.compile(r"\d|\b\w\b")
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
# Jon and John reach it, and so do Jon Smith and Jan Smith. Ana and Ada do not.
SLIP_LIKENESS = 0.85


class Stored(NamedTuple):
    """A match of the league. Its result has no sides until they are loaded."""

    id: int
    discipline: str
    result: Result
    weight: float = 1.0
    # Of the row that it was imported from.
    fingerprint: int | None = None
    batch: int | None = None
    is_void: bool = False
    # Whether it was changed on the site or is a tournament's, so that no file speaks for it.
    is_edited: bool = False
    # Whether its import kept no list of matches: an early version's, or one in an archive.
    is_legacy: bool = False
    # The key of a player on its first side, where the file says who was at home.
    host: str | None = None


@dataclass
class FileRows:
    """A file's matches, each given with its discipline's slug."""

    matches: Sequence[ReadMatch]
    slug_of: Callable[[str], str]
    # The fields that the file has columns for.
    fields: Collection[str]

    def __post_init__(self) -> None:
        self.fingerprint = fingerprinter()
        self.key = remembering(name_key)
        marks = (self.fingerprint(self.slug_of(m.discipline), m.result) for m in self.matches)
        self.fingerprints = array("q", marks)

    def __len__(self) -> int:
        return len(self.matches)

    def __getitem__(self, index: int) -> ReadMatch:
        match = self.matches[index]
        return match._replace(discipline=self.slug_of(match.discipline))

    @cached_property
    def everyone(self) -> set[str]:
        return {key for match in self.matches for key in self.players(match.result)}

    def players(self, result: Result) -> frozenset[str]:
        return frozenset(self.key(p.name) for side in result.sides for p in side.players)

    def lineup(self, result: Result) -> int:
        """Hash a result's sides, places and scores, and nothing else."""
        return self.fingerprint("", Result(result.sides))

    def came_from(self, stored: Stored, sides: tuple[Side, ...], time: datetime | None) -> bool:
        """Whether the match was imported from a row with these sides and this time on the clock."""
        return self.fingerprint(stored.discipline, Result(sides, time)) == stored.fingerprint


def details_differ(rows: FileRows, row: ReadMatch, stored: Stored) -> bool:
    """Whether a row with a match's players and scores contradicts it in something else."""
    if stored.is_edited or stored.is_void:
        return False
    new, old = row.result, stored.result
    return (
        (new.games != old.games and _games_differ(new.games, old.games))
        or (old.outcome not in (new.outcome, Outcome.PLAYED) and "ending" in rows.fields)
        or (new.rated != old.rated and (old.rated or "rated" in rows.fields))
        or (row.weight != stored.weight and "match_weight" in rows.fields)
        or (has_own_offset(new) and not is_same_moment(new, old))
        or (new.event != old.event and _texts_differ(rows, new.event, old.event))
        or (new.round != old.round and _texts_differ(rows, new.round, old.round))
        or _venue_differs(rows, new, stored)
    )


def adds_details(row: ReadMatch, stored: Stored) -> bool:
    """Whether a row has games, a round or an ending that its match lacks."""
    new, old = row.result, stored.result
    return not (stored.is_edited or stored.is_void) and (
        bool(new.games and not old.games)
        or bool(new.round and not old.round)
        or (old.outcome is Outcome.PLAYED and new.outcome is not Outcome.PLAYED)
    )


def names_now(rows: FileRows, row: ReadMatch, stored: Stored) -> dict[str, str] | None:
    """Map a row's names to its players' present ones, if the match was imported from that row.

    Players may have been renamed, merged or anonymised since, and the league's time zone changed.
    """
    ours, theirs = rows.players(row.result), rows.players(stored.result)
    old = [name for name in _names(row.result) if rows.key(name) not in theirs]
    new = [name for name in _names(stored.result) if rows.key(name) not in ours]
    for order in (new, new[::-1]) if len(old) == len(new) else ():
        sides = _renamed(stored.result.sides, dict(zip(order, old, strict=True)))
        if rows.came_from(stored, sides, row.result.played_at):
            return dict(zip(old, order, strict=True))
    return None


def has_same_time(rows: FileRows, row: ReadMatch, stored: Stored) -> bool:
    return is_same_moment(row.result, stored.result) or rows.came_from(
        stored, stored.result.sides, row.result.played_at
    )


def is_same_moment(one: Result, other: Result) -> bool:
    # In the hour that repeats when clocks go back, times in different zones never compare equal.
    a, b = one.played_at, other.played_at
    return bool(a and b and a.timestamp() == b.timestamp())


def has_own_offset(result: Result) -> bool:
    return bool(result.played_at and isinstance(result.played_at.tzinfo, timezone))


def players_in_ascii(rows: FileRows, result: Result) -> frozenset[str]:
    """Find the players whose names do not depend on a file's encoding."""
    return frozenset(filter(str.isascii, rows.players(result)))


def was_misdecoded(rows: FileRows, row: ReadMatch, stored: Stored) -> bool:
    """Whether the names differ only as they would in another encoding: Åsa and ésa."""
    # The same bytes were read in the same order.
    pairs = zip(_names(row.result), _names(stored.result), strict=False)
    misread = {
        ours: theirs
        for ours, theirs in pairs
        if _could_be_same_bytes(ours, theirs) and rows.key(theirs) not in rows.everyone
    }
    as_misread = Result(_renamed(row.result.sides, misread))
    same = rows.players if stored.is_legacy and reads_anew(row) else rows.lineup
    return bool(misread) and same(as_misread) == same(stored.result)


def reads_anew(row: ReadMatch) -> bool:
    """Whether release 1.0.0 may have read the row's score differently, or refused it."""
    return bool(row.result.games) or row.result.outcome is not Outcome.PLAYED


def differs_in_one_player(rows: FileRows, row: ReadMatch, stored: Stored) -> bool:
    """Whether one name is added, dropped or changed, while the others finish as they did."""
    ours, theirs = _finishes(rows, row.result), _finishes(rows, stored.result)
    shared = sorted(ours.keys() & theirs.keys(), key=lambda key: (ours[key][0], theirs[key][0]))
    if not shared or len(shared) != max(len(ours), len(theirs)) - 1:
        return False
    if len(row.result.sides) == len(stored.result.sides):
        return all(ours[key] == theirs[key] for key in shared)
    places = [theirs[key][0] for key in shared]
    return places == sorted(places) and all(ours[key][1] == theirs[key][1] for key in shared)


def respells_one_name(rows: FileRows, row: ReadMatch, stored: Stored) -> bool:
    """Whether a name that the file has nowhere gives way to one like it, and nothing else does."""
    ours, theirs = rows.players(row.result), rows.players(stored.result)
    if len(ours) != len(theirs) or not differs_in_one_player(rows, row, stored):
        return False
    [new], [old] = ours - theirs, theirs - ours
    is_alike = sorted(new) == sorted(old) or _is_slip(new, old) or _is_shortened(new, old)
    return (
        is_alike and _TEAM_MARK.findall(new) == _TEAM_MARK.findall(old) and old not in rows.everyone
    )


def corrected(rows: FileRows, row: ReadMatch, stored: Stored) -> ReadMatch:
    """Apply a row to its stored match. Whatever the file has no column for stays as it is."""
    new, old = row.result, stored.result
    names = names_now(rows, row, stored)
    keeps_time = not new.played_at or (names is not None and not has_own_offset(new))
    sides = _renamed(new.sides, names or {})
    is_swapped = not rows.players(Result(sides[:1])) & rows.players(Result(old.sides[:1]))
    if len(sides) == len(old.sides) == 2 and new.outcome is old.outcome and not new.games:
        # A row that only names the same winner takes no score away.
        as_stored = old.sides[::-1] if is_swapped else old.sides
        pairs = list(zip(sides, as_stored, strict=True))
        if all(ours.score is None and ours.place == theirs.place for ours, theirs in pairs):
            sides = tuple(replace(ours, score=theirs.score) for ours, theirs in pairs)
    keeps_games = rows.lineup(Result(sides)) == rows.lineup(old) and new.outcome is old.outcome
    old_games = tuple(game[::-1] for game in old.games) if is_swapped else old.games
    tells_venue = new.first_side_at_home or "neutral" in rows.fields
    result = Result(
        sides,
        old.played_at if keeps_time else new.played_at,
        new.first_side_at_home if tells_venue else old.first_side_at_home and not is_swapped,
        new.rated and (old.rated or not stored.is_edited or "rated" in rows.fields),
        old.event if not new.event or _ANONYMISED.search(old.event) else new.event,
        new.games or (old_games if keeps_games else ()),
        new.outcome,
        old.round if not new.round or _ANONYMISED.search(old.round) else new.round,
    )
    weight = row.weight if "match_weight" in rows.fields else stored.weight
    return row._replace(result=result, weight=weight)


def _is_slip(one: str, other: str) -> bool:
    return SequenceMatcher(None, likeness_key(one), likeness_key(other)).ratio() >= SLIP_LIKENESS


def _is_shortened(one: str, other: str) -> bool:
    shorter, longer = sorted((set(one.split()), set(other.split())), key=len)
    return shorter <= longer


def _games_differ(new: Games, old: Games) -> bool:
    return bool(new and old) and new != tuple(game[::-1] for game in old)


def _texts_differ(rows: FileRows, new: str, old: str) -> bool:
    return bool(new and old) and rows.key(new) != rows.key(old) and not _ANONYMISED.search(old)


def _venue_differs(rows: FileRows, new: Result, stored: Stored) -> bool:
    if new.first_side_at_home and stored.result.first_side_at_home:
        return any(rows.key(p.name) == stored.host for side in new.sides[1:] for p in side.players)
    return new.first_side_at_home != stored.result.first_side_at_home and "neutral" in rows.fields


def _names(result: Result) -> list[str]:
    return [player.name for side in result.sides for player in side.players]


def _finishes(rows: FileRows, result: Result) -> dict[str, tuple[int, float | None]]:
    return {
        rows.key(player.name): (side.place or 0, side.score)
        for side in result.sides
        for player in side.players
    }


def _renamed(sides: tuple[Side, ...], names: dict[str, str]) -> tuple[Side, ...]:
    if not names:
        return sides
    return tuple(
        replace(s, players=tuple(replace(p, name=names.get(p.name, p.name)) for p in s.players))
        for s in sides
    )


def _could_be_same_bytes(one: str, other: str) -> bool:
    if one.isascii() or other.isascii():
        return False
    # Most encodings swap letter for letter. Those of East Asia make one out of two bytes.
    is_swap = _NOT_ASCII.sub("?", one) == _NOT_ASCII.sub("?", other)
    return is_swap or not _as_bytes(one).isdisjoint(_as_bytes(other))


@lru_cache(maxsize=10_000)
def _as_bytes(name: str) -> frozenset[bytes]:
    spellings = set()
    for codec in ENCODINGS:
        with suppress(UnicodeError):
            spellings.add(name.encode(codec))
    return frozenset(spellings)
