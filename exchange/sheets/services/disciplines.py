"""The disciplines that a file names, some of which the league may not have yet."""

from collections.abc import Collection, Iterable

from core.errors import Conflict, Refusal
from core.hooks import ask
from core.messages import gettext as _
from core.messages import ngettext
from leagues.hooks import result_check
from leagues.models import Discipline, Import, League
from leagues.rules.results import Result
from leagues.services.leagues import (
    FIRST_DISCIPLINE,
    MAX_DISCIPLINES,
    add_discipline,
    discipline_slug,
    name_from_slug,
)
from leagues.services.matches import check_origin


class DisciplinesInFile:
    """Finds disciplines by name. New ones wait for `save`, so a refused file leaves none."""

    def __init__(self, league: League, default: str, *, lowest_wins: bool = False) -> None:
        """`lowest_wins` is for the new ones. An import never changes it in one that exists."""
        self._lowest_wins = lowest_wins
        self._all = list(league.disciplines.all()) if league.pk else []
        self._checks = {d.slug: ask(result_check, discipline=d) for d in self._all}
        self._default = default or (self._all[0].slug if self._all else FIRST_DISCIPLINE)
        self._by_name: dict[str, Discipline] = {}

    def __getitem__(self, name: str) -> Discipline:
        """Find a discipline. No name means the one that was chosen, or the league's first."""
        if name not in self._by_name:
            self._by_name[name] = self._find(name or self._default)
        return self._by_name[name]

    def check(self, name: str, result: Result) -> None:
        for check in self._checks.get(self[name].slug, ()):
            check(result)

    def used(self, names: Iterable[str]) -> list[Discipline]:
        return list({self[name].slug: self[name] for name in names}.values())

    def save(self, batch: Import, names: Collection[str]) -> dict[str, Discipline]:
        stored = batch.league.disciplines
        # One that was there when the file was read may since have gone with an undone import.
        for each in self.used(names):
            found = stored.filter(slug=each.slug).first()
            if found is None:
                found = add_discipline(
                    batch.league, each.name, batch.user, lowest_wins=each.lowest_wins
                )
                batch.added_disciplines.add(found)
            if found.lowest_wins != each.lowest_wins:
                message = _(
                    "What wins in %(discipline)s has just been changed. Import the file again."
                )
                raise Conflict(message % {"discipline": found})
        return {name: stored.get(slug=self[name].slug) for name in names}

    def _find(self, name: str) -> Discipline:
        slug = discipline_slug(name)
        for discipline in self._all:
            if slug in (discipline.slug, discipline_slug(discipline.name)):
                check_origin(discipline)
                return discipline
        if not slug:
            raise Refusal(_("A discipline's name needs a letter or a digit."), field="discipline")
        if len(self._all) >= MAX_DISCIPLINES:
            message = ngettext(
                "A league can have at most %(count)s discipline.",
                "A league can have at most %(count)s disciplines.",
                MAX_DISCIPLINES,
            )
            raise Refusal(message % {"count": MAX_DISCIPLINES}, field="discipline")
        new = Discipline(name=name_from_slug(name), slug=slug, lowest_wins=self._lowest_wins)
        self._all.append(new)
        return self._all[-1]
