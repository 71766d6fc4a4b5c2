"""Recognises the rows of a discipline whose slug has lost a person's name to anonymising.

A fingerprint covers the slug of its day, which is then stored nowhere. A file that has the person
gives it back, and any other match is known by what it says.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from exchange.sheets.reader.duplicates.comparisons import FileRows, Stored

_ALIAS = re.compile(r"anonymous-\d+")
# So many of a player's rows are tried under the slug that their name would give.
ROWS_TRIED = 20

# Takes a name, and whether to keep its accents.
Slugify = Callable[[str, bool], str]


def has_alias(slug: str) -> bool:
    return bool(_ALIAS.search(slug))


def present_fingerprints(rows: FileRows, matches: list[Stored], slugify: Slugify) -> dict[int, int]:
    """Map match ids to their rows' fingerprints under the present slug. Matches need sides."""
    by_slug = defaultdict(list)
    for index, row in enumerate(rows.matches):
        by_slug[rows.slug_of(row.discipline)].append(index)
    marks = {stored.fingerprint for stored in matches}
    by_former: dict[int | None, int] = {
        rows.fingerprint(former, rows.matches[index].result): rows.fingerprints[index]
        for slug in filter(has_alias, by_slug)
        for former in set(_former_slugs(rows, slug, by_slug[slug], marks, slugify))
        for index in by_slug[slug]
    }
    in_file, found = set(rows.fingerprints), {}
    for stored in matches:
        if stored.fingerprint in by_former:
            found[stored.id] = by_former[stored.fingerprint]
        elif stored.fingerprint not in in_file and (mark := _as_it_stands(rows, stored)) in in_file:
            found[stored.id] = mark
    return found


def _former_slugs(
    rows: FileRows, slug: str, indexes: list[int], marks: set[int | None], slugify: Slugify
) -> Iterator[str]:
    """Try players' names for the alias, and yield the slugs that give a stored fingerprint."""
    tried: Counter[str] = Counter()
    for result in (rows.matches[index].result for index in indexes):
        for name in (player.name for side in result.sides for player in side.players):
            tried[name] += 1
            for unicode in (True, False) if tried[name] <= ROWS_TRIED else ():
                former = _ALIAS.sub(slugify(name, unicode), slug)
                if rows.fingerprint(former, result) in marks:
                    yield former


def _as_it_stands(rows: FileRows, stored: Stored) -> int:
    time = stored.result.played_at
    # A row without a date was given the moment of its import, to the microsecond.
    had_no_date = time and time.microsecond and not rows.matches[0].result.played_at
    result = replace(stored.result, played_at=None) if had_no_date else stored.result
    return rows.fingerprint(stored.discipline, result)
