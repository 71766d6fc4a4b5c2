"""Storing a tournament that was read from another tool's file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.utils import timezone

from core.bulk import insert_rows, reserve_ids, update_rows
from core.errors import Conflict
from core.wording import counted
from tournaments.exchange.imported import Imported, Played
from tournaments.exchange.other_tools import read_tournament
from tournaments.formats.result_cards import ResultCard
from tournaments.formats.state import Facts
from tournaments.lineups import Lineup, match_sides
from tournaments.models import (
    Discipline,
    Entrant,
    Fixture,
    HistoryPoint,
    Match,
    Participation,
    Tournament,
)
from tournaments.names import name_key
from tournaments.results import Participant, Result
from tournaments.services.changing import Change, changing
from tournaments.services.editing import editing
from tournaments.services.loading import Loaded, load
from tournaments.services.matches import PARTICIPATION_FIELDS, participation_rows, result_checker
from tournaments.services.organising import create_tournament
from tournaments.services.storing import store


@dataclass(frozen=True)
class Arrival:
    tournament: Tournament
    outcome: str
    notes: list[str]


def read_for(discipline: Discipline, data: bytes) -> Imported:
    zone = discipline.league.tzinfo
    return read_tournament(data, zone, timezone.now(), lowest_wins=discipline.lowest_wins)


def import_tournament(
    discipline: Discipline, imported: Imported, actor: User | None = None
) -> Arrival:
    """All of it or nothing. A later file of the same tournament adds what has happened since."""
    with editing(discipline.league, actor) as edit:
        tournament = edit.league.tournaments.filter(source=imported.source).first()
        is_new = tournament is None
        tournament = tournament or _create(discipline, imported, actor)
        loaded = load(tournament)
        if tournament.has_started and _holds(loaded.facts, imported.facts):
            return Arrival(tournament, f"{tournament} is here already. Nothing was added.", [])
        _check_follows(loaded, imported)
        with changing(tournament, actor) as change:
            _mark_withdrawn(loaded, imported)
            store(change, loaded, imported.facts)
            added = _add_matches(change, imported)
            change.log("imported a tournament", matches=added)
    matches = counted(added, "match", "matches")
    if is_new:
        outcome = f"Imported {tournament}, with {len(imported.entrants):,} entrants and {matches}."
    else:
        outcome = f"Brought {tournament} up to date, and added {matches}."
    return Arrival(tournament, outcome, imported.notes)


def _create(discipline: Discipline, imported: Imported, actor: User | None) -> Tournament:
    return create_tournament(
        discipline,
        imported.name,
        [stage.options for stage in imported.stages],
        actor,
        entrants=[Lineup((name,)) for name in imported.entrants],
        seeding=Tournament.Seeding.MANUAL,
        source=imported.source,
    )


def _holds(facts: Facts, other: Facts) -> bool:
    """Whether `facts` have every result of `other`, and as many pairings."""
    pairings, theirs = (sum(len(stage.slots) for stage in f.stages) for f in (facts, other))
    return pairings >= theirs and _results(other) <= _results(facts)


def _results(facts: Facts) -> set[tuple[int, int, ResultCard]]:
    return {
        (number, slot, card.in_order(sorted(card.entrants)))
        for number, stage in enumerate(facts.stages)
        for slot, card in stage.cards.items()
    }


def _check_follows(loaded: Loaded, imported: Imported) -> None:
    here = {number: name_key(entrant.name) for number, entrant in loaded.entrants.items()}
    there = dict(enumerate(map(name_key, imported.entrants), start=1))
    played = _results(loaded.facts) if loaded.tournament.has_started else set()
    if here != there or not played <= _results(imported.facts):
        raise Conflict(
            f"{loaded.tournament} was imported before, and its entrants or results differ from "
            "this file’s. To import it afresh, delete it first.",
            field="file",
        )


def _mark_withdrawn(loaded: Loaded, imported: Imported) -> None:
    turns = {number: turn for turn, number in enumerate(imported.withdrawn, start=1)}
    for number, entrant in loaded.entrants.items():
        entrant.seed, entrant.left_order = number, turns.get(number)
        entrant.left_stage = 1 if number in turns else None
        entrant.status = Entrant.Status.WITHDRAWN if number in turns else Entrant.Status.ENTERED
    update_rows(Entrant, ["seed", "status", "left_order", "left_stage"], loaded.entrants.values())


def _add_matches(change: Change, imported: Imported) -> int:
    """A match for each result that was played and has none, in the order played."""
    tournament, loaded, now = change.tournament, load(change.tournament), timezone.now()
    order = imported.in_order_played(now)
    tournament.started_at = tournament.started_at or (order[0].at if order else now)
    tournament.save(update_fields=["started_at"])
    new = dict(_new_results(loaded, order))
    players = {player.name: player.pk for e in loaded.entrants.values() for player in e.players}
    matches, participations = [], []
    for pk, (fixture, result) in zip(reserve_ids(Match, len(new)), new.items(), strict=True):
        fixture.match_id = pk
        matches.append((pk, fixture.pk, result.played_at, result.rated))
        participations += participation_rows(pk, result, players)
    shared = {"discipline": tournament.discipline, "event": tournament.name}
    fields = ["id", "fixture_id", "played_at", "is_rated"]
    insert_rows(Match, fields, matches, weight=tournament.weight, **shared)
    insert_rows(Participation, PARTICIPATION_FIELDS, participations)
    update_rows(Fixture, ["match_id"], new)
    if rated := [HistoryPoint(at, pk) for pk, _, at, is_rated in matches if at and is_rated]:
        change.edit.touch_history(tournament.discipline, min(rated))
    return len(new)


def _new_results(loaded: Loaded, order: Sequence[Played]) -> Iterator[tuple[Fixture, Result]]:
    tournament, discipline = loaded.tournament, loaded.tournament.discipline
    checked = result_checker(discipline)
    lineups = {n: [Participant(p.name) for p in e.players] for n, e in loaded.entrants.items()}
    for played in order:
        fixture = loaded.fixtures[played.stage, played.slot]
        card = fixture.entered_card
        if card and card.outcome.was_played and not fixture.match_id:
            sides = match_sides(card, fixture.slot, lineups, discipline.lowest_wins)
            rated = played.rated and tournament.is_rated
            yield fixture, checked(Result(sides, played.at, rated=rated, event=tournament.name))
