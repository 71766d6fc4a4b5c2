"""Counting a result that is recorded outside a tournament in the fixture that it belongs to."""

from dataclasses import replace
from typing import NamedTuple

from django.contrib.auth.models import User

from tournaments.formats.progress import State
from tournaments.formats.result_cards import Entry
from tournaments.models import Discipline, Entrant, Fixture, Match, Tournament
from tournaments.names import name_key
from tournaments.results import Result
from tournaments.services.editing import editing
from tournaments.services.fixtures import record_result
from tournaments.services.matches import correct_match, result_checker


class DueFixture(NamedTuple):
    fixture: Fixture
    # For each of the fixture's sides, its index among the result's sides.
    order: list[int]


def due_fixtures(discipline: Discipline, result: Result) -> list[DueFixture]:
    """In each running tournament, the next fixture that is between exactly these sides."""
    teams = [frozenset(name_key(player.name) for player in side.players) for side in result.sides]
    entered = Entrant.objects.filter(
        tournament__discipline=discipline,
        tournament__state=Tournament.State.RUNNING,
        members__player__key__in=[min(team) for team in teams if team],
    )
    indices: dict[int, dict[int, int]] = {}
    for entrant in entered.order_by("tournament_id").with_players():
        if (team := frozenset(player.key for player in entrant.players)) in teams:
            indices.setdefault(entrant.tournament_id, {})[entrant.number] = teams.index(team)
    found = [
        _next_between(tournament_id, index_of)
        for tournament_id, index_of in indices.items()
        if len(index_of) == len(teams)
    ]
    return [due for due in found if due]


def record_in_fixture(due: DueFixture, result: Result, actor: User | None) -> Fixture:
    """The tournament names the event and the round, and says whether the match is rated."""
    discipline = due.fixture.tournament.discipline
    with editing(discipline.league, actor):
        result = result_checker(discipline)(result)
        fixture = record_result(
            due.fixture, _entry(result, due.order), actor, played_at=result.played_at
        )
        has_shares = any(player.weight != 1 for side in result.sides for player in side.players)
        if fixture.match and (result.first_side_at_home or has_shares):
            _add_ground_and_shares(fixture.match, result, due.order, actor)
    return fixture


def _next_between(tournament_id: int, index_of: dict[int, int]) -> DueFixture | None:
    ready = Fixture.objects.filter(
        tournament=tournament_id, state=State.READY, sides__0__in=[0, *index_of]
    )
    for fixture in ready.select_related("tournament").order_by("stage_id", "number"):
        if set(fixture.entrant_numbers) == set(index_of):
            return DueFixture(fixture, [index_of[number] for number in fixture.entrant_numbers])
    return None


def _entry(result: Result, order: list[int]) -> Entry:
    sides = [result.sides[index] for index in order]
    scores = [side.score for side in sides]
    return Entry(
        scores=None if None in scores else scores,
        games=[[game[index] for index in order] for game in result.games],
        places=[side.place for side in sides],
        outcome=result.outcome,
    )


def _add_ground_and_shares(
    match: Match, typed: Result, order: list[int], actor: User | None
) -> None:
    """A fixture's result has no room for these, so they go on its match, in the typed order."""
    stored = match.as_result()
    by_index = dict(zip(order, stored.sides, strict=True))
    sides = tuple(replace(by_index[i], players=side.players) for i, side in enumerate(typed.sides))
    home = typed.first_side_at_home
    correct_match(
        match, replace(stored, sides=sides, games=typed.games, first_side_at_home=home), actor
    )
