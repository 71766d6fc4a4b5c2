"""Storing a tournament that was read from another tool's file."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone

from core.bulk import update_rows
from core.errors import Conflict, Refusal
from core.wording import counted
from exchange.activity import ImportActivity
from exchange.other_tools.reader.files import read_tournament
from exchange.other_tools.reader.imported import Imported
from exchange.other_tools.reader.later_files import (
    holds,
    keeping_decisions,
    results_in,
    scoring_notes,
    withdraws_more,
)
from exchange.other_tools.services.matches import TournamentMatches
from exchange.other_tools.services.recognising import copy_in, has_every_game, has_same_entrants
from leagues.models import Discipline, League
from leagues.services.editing import edit_league
from leagues.services.hidden_imports import hidden_import
from leagues.services.hidden_writes import short_write
from leagues.services.leagues import find_discipline, remove_discipline
from tournaments.formats.layout import check_room
from tournaments.formats.progress import Departures
from tournaments.lineups import Lineup
from tournaments.models import Entrant, Tournament
from tournaments.services.changing import edit_tournament
from tournaments.services.loading import LoadedTournament, load
from tournaments.services.organising import create_tournament
from tournaments.services.storing import store_state


@dataclass(frozen=True)
class Arrival:
    tournament: Tournament
    outcome: str
    notes: list[str]


def read_for(discipline: Discipline, data: bytes, encoding: str = "") -> Imported:
    """Whatever any league would refuse is refused here, before a command has made one for it."""
    zone, now = discipline.league.tzinfo, timezone.now()
    imported = read_tournament(
        data, zone, now, lowest_wins=discipline.lowest_wins, encoding=encoding
    )
    check_room(imported.stages[0].options, len(imported.entrants))
    return imported


@contextmanager
def discipline_to_fill(league: League, name: str) -> Iterator[Discipline]:
    """The discipline of this name. One that is added for the block goes again if that fails."""
    known = set(league.disciplines.values_list("pk", flat=True))
    discipline = find_discipline(league, name, create=True)
    try:
        yield discipline
    except BaseException:
        if discipline.pk not in known:
            # One that has been put to another use refuses, and stays.
            with suppress(Refusal):
                remove_discipline(discipline, None)
        raise


def import_tournament(
    discipline: Discipline, imported: Imported, actor: User | None = None
) -> Arrival:
    """All of it or nothing. A later file of the same tournament adds what has happened since.

    The checks hold no lock, and the matches are written out of sight in short steps. Only the draw
    is saved in the transaction that shows them.
    """
    league = discipline.league
    loaded = copy_in(league, imported)
    here = loaded.tournament if loaded else None
    same_source = league.tournaments.filter(Q(pk=here.pk) if here else Q(source=imported.source))
    if loaded and _adds_nothing(loaded, imported):
        notes = scoring_notes(imported, loaded.facts) if loaded.tournament.source else []
        outcome = f"{here} is here already. Nothing was added."
        return Arrival(loaded.tournament, outcome, notes + imported.notes)
    if loaded and not _follows(loaded, imported):
        raise Conflict(
            f"{here} is here already, and its entrants or results differ from this file’s. "
            "To import it afresh, delete it first.",
            field="file",
        )
    if loaded and loaded.tournament.has_started:
        imported = keeping_decisions(imported, loaded.facts)
    matches = TournamentMatches(discipline, imported, loaded)
    places = imported.state.final_places  # A large Swiss takes seconds to rank.
    with hidden_import(league, actor) as batch:
        matches.write_hidden(batch)
        with short_write(batch), edit_league(league, actor):
            if same_source.values_list("revision", flat=True).first() != (here and here.revision):
                raise Conflict("The tournament changed while its file was read. Try again.")
            tournament = here or _create(discipline, imported, actor)
            with edit_tournament(tournament, actor) as change:
                loaded = load(tournament)
                _store_departures(loaded, imported.departures)
                store_state(change, loaded, imported.state, places)
                matches.reveal(change, batch)
                change.log(ImportActivity.TOURNAMENT_IMPORTED, matches=len(matches))
    added = counted(len(matches), "match", "matches")
    if here:
        outcome = f"Brought {tournament} up to date, and added {added}."
    else:
        outcome = f"Imported {tournament}, with {len(imported.entrants):,} entrants and {added}."
    return Arrival(tournament, outcome, [*_replaced_note(len(matches.replaced)), *imported.notes])


def _replaced_note(count: int) -> list[str]:
    note = (
        f"A file of results had brought {counted(count, 'match', 'matches')} of this tournament. "
        "So that each counts once, the earlier copy is now void."
    )
    return [note] if count else []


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


def _adds_nothing(loaded: LoadedTournament, imported: Imported) -> bool:
    if not loaded.tournament.has_started:
        return False
    follows = _follows(loaded, imported)
    if follows and withdraws_more(imported, loaded.facts):
        return False
    if follows or loaded.tournament.source in (imported.source, *imported.misread_sources):
        return holds(loaded.facts, imported.facts)
    return has_every_game(loaded, imported)


def _follows(loaded: LoadedTournament, imported: Imported) -> bool:
    """Never for one that was made here, which may have scores and stages that the file lacks."""
    played = results_in(loaded.facts) if loaded.tournament.has_started else set()
    return (
        bool(loaded.tournament.source)
        and has_same_entrants(loaded, imported)
        and played <= results_in(imported.facts)
    )


def _store_departures(loaded: LoadedTournament, departures: Departures) -> None:
    statuses = Entrant.Status
    for number, entrant in loaded.entrants.items():
        entrant.seed, entrant.status = number, statuses.ENTERED
        entrant.left_order = entrant.left_stage = None
        if left := departures.get(number):
            entrant.left_order, entrant.left_stage = left.order, left.stage
            entrant.status = statuses.DISQUALIFIED if left.disqualified else statuses.WITHDRAWN
    update_rows(Entrant, ["seed", "status", "left_order", "left_stage"], loaded.entrants.values())
