"""The frame around every change to a league: its lock, its audit log, and its one signal."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from core.messages import gettext as _
from core.vanished import Vanished, vanished_rows_as_conflict
from leagues.hooks import results_changed
from leagues.models import Activity, Discipline, HistoryPoint, League, Match, Player
from leagues.models.leagues import random_token

_current: ContextVar["Edit | None"] = ContextVar("edit", default=None)

# The address of a league that has been deleted, and is waiting to be erased, starts so.
CLOSED_PREFIX = "deleted-"
LEAGUE_IS_GONE = _("This league has just been removed. Nothing was saved.")


@dataclass
class Edit:
    league: League
    actor: User | None
    earliest: dict[Discipline, HistoryPoint] = field(default_factory=dict)

    def log(
        self,
        code: str,
        *,
        match: Match | None = None,
        player: Player | None = None,
        before: dict[str, Any] | None = None,
        after: dict[str, Any] | None = None,
        **values: Any,
    ) -> None:
        """Add to the league's activity. `values` fill the placeholders of the code's sentence."""
        Activity.objects.create(
            league=self.league,
            actor=self.actor,
            code=code,
            values=values,
            match=match,
            player=player,
            before=before or {},
            after=after or {},
        )

    def touch_history(self, discipline: Discipline, since: HistoryPoint | None = None) -> None:
        """Note that ratings differ from this point on, or from the beginning."""
        since = since or HistoryPoint.beginning()
        self.earliest[discipline] = min(since, self.earliest.get(discipline, since))


@contextmanager
def edit_league(league: League, actor: User | None = None) -> Iterator[Edit]:
    """Change a league in one transaction, while other changes to it wait.

    An edit inside another joins it, so that many changes make one signal and one replay. Rows
    that were loaded before the edit began may be out of date. If one is gone, or the league is,
    the edit raises `Vanished`.
    """
    outer = _current.get()
    if outer and outer.league == league:
        with vanished_rows_as_conflict(), transaction.atomic():
            yield outer
        return
    edit = Edit(league, actor)
    token = _current.set(edit)
    try:
        with vanished_rows_as_conflict(), transaction.atomic():
            _lock(league)
            yield edit
            for discipline, since in edit.earliest.items():
                results_changed.send(Discipline, discipline=discipline, since=since)
    finally:
        _current.reset(token)


def mark_changed(league: League) -> None:
    """Have the league's live pages refresh."""
    league.version = random_token()
    League.objects.filter(pk=league.pk).update(version=league.version)


def _lock(league: League) -> None:
    mark_changed(league)  # Writing to the league's row also locks it.
    found = League.objects.filter(pk=league.pk).values_list("slug", "hidden").first()
    if found is None or (found[0].startswith(CLOSED_PREFIX) and found[1]):
        raise Vanished(LEAGUE_IS_GONE)
