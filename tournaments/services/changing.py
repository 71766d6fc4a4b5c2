"""The frame around every change to a tournament, which holds back one that would undo results."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.contrib.auth.models import User

from core.errors import Conflict, NeedsConfirmation
from core.rows import refresh
from core.wording import counted
from leagues.activity import LeagueActivity
from leagues.models import Activity, Match
from leagues.services.editing import Edit, edit_league
from leagues.services.matches import for_the_log
from tournaments.formats.result_cards import ResultCard
from tournaments.formats.summaries import summary
from tournaments.hooks import tournament_changed
from tournaments.models import Entrant, Fixture, Tournament


class Undone(NamedTuple):
    fixture: Fixture
    card: ResultCard
    match_id: int | None


class UndoesResults(NeedsConfirmation):
    """`details` describe the results that would go, and `fixtures` are where they stand."""

    def __init__(self, undone: list[Undone], names: Mapping[int, str]) -> None:
        super().__init__(
            f"This undoes {counted(len(undone), 'result')}. "
            "A match that was played is voided, not erased.",
            details=[f"{fixture.title}: {summary(card, names)}" for fixture, card, _ in undone],
        )
        self.fixtures = [fixture for fixture, _, _ in undone]


@dataclass
class TournamentEdit:
    edit: Edit
    tournament: Tournament
    undone: list[Undone] = field(default_factory=list)

    def log(self, code: str, entrant: Entrant | None = None, **after: Any) -> None:
        if entrant:
            after["players"] = [player.pk for player in entrant.players]
        self.edit.log(code, after={"tournament": self.tournament.name, **after})

    def undo(self, fixture: Fixture) -> None:
        """Note that a fixture is about to lose whatever result it has."""
        if card := fixture.entered_card:
            self.undone.append(Undone(fixture, card, fixture.match_id))


@contextmanager
def edit_tournament(
    tournament: Tournament, actor: User | None, *, confirmed: bool = False
) -> Iterator[TournamentEdit]:
    """Change a tournament under its league's lock. The row is read again once that is held."""
    with edit_league(tournament.league, actor) as edit:
        refresh(tournament)
        tournament.league = edit.league
        change = TournamentEdit(edit, tournament)
        try:
            yield change
            if change.undone and not confirmed:
                names = {e.number: e.name for e in tournament.entrants.with_players()}
                raise UndoesResults(change.undone, names)
        except Conflict:
            tournament.refresh_from_db(fields=["state"])
            raise
        _void(change, [undone.match_id for undone in change.undone if undone.match_id])
        tournament.revision += 1
        tournament.save(update_fields=["revision", "state"])
        tournament_changed.send(Tournament, tournament=tournament)


def _void(change: TournamentEdit, match_ids: list[int]) -> None:
    if not match_ids:
        return
    edit, matches = change.edit, Match.objects.filter(pk__in=match_ids)
    if first := matches.rated().oldest_first().first():
        edit.touch_history(change.tournament.discipline, first.point)
    matches.update(is_void=True)
    Activity.objects.bulk_create(
        Activity(
            league=edit.league,
            actor=edit.actor,
            code=LeagueActivity.MATCH_VOIDED,
            match=match,
            before=for_the_log(match),
        )
        for match in matches.with_players().select_related("discipline").oldest_first()
    )
