"""Storing a tournament that was read from another tool's file."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone

from core.bulk import update_rows
from core.errors import Conflict
from core.wording import counted
from tournaments.exchange.imported import Imported
from tournaments.exchange.other_tools import read_tournament
from tournaments.formats.layout import check_room
from tournaments.formats.result_cards import ResultCard
from tournaments.formats.state import Facts
from tournaments.lineups import Lineup
from tournaments.models import Discipline, Entrant, Tournament
from tournaments.names import name_key
from tournaments.services.changing import changing
from tournaments.services.editing import editing
from tournaments.services.loading import Loaded, load
from tournaments.services.organising import create_tournament
from tournaments.services.other_tools.matches import NewMatches
from tournaments.services.other_tools.recognising import copy_in, has_every_game
from tournaments.services.sheets.batches import hidden_import, short_write
from tournaments.services.storing import store_state


@dataclass(frozen=True)
class Arrival:
    tournament: Tournament
    outcome: str
    notes: list[str]


def read_for(discipline: Discipline, data: bytes) -> Imported:
    """Whatever any league would refuse is refused here, before a command has made one for it."""
    zone, now = discipline.league.tzinfo, timezone.now()
    imported = read_tournament(data, zone, now, lowest_wins=discipline.lowest_wins)
    check_room(imported.stages[0].options, len(imported.entrants))
    return imported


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
        return Arrival(loaded.tournament, f"{here} is here already. Nothing was added.", [])
    if loaded and not _follows(loaded, imported):
        raise Conflict(
            f"{here} is here already, and its entrants or results differ from this file’s. "
            "To import it afresh, delete it first.",
            field="file",
        )
    matches = NewMatches(discipline, imported, loaded)
    places = imported.state.final_places  # A large Swiss takes seconds to rank.
    with hidden_import(league, actor, "", waiting=lambda: None) as batch:
        matches.write_hidden(batch)
        with short_write(batch), editing(league, actor):
            if same_source.values_list("revision", flat=True).first() != (here and here.revision):
                raise Conflict("The tournament changed while its file was read. Try again.")
            tournament = here or _create(discipline, imported, actor)
            with changing(tournament, actor) as change:
                loaded = load(tournament)
                _mark_withdrawn(loaded, imported)
                store_state(change, loaded, imported.state, places)
                matches.reveal(change, batch)
                change.log("imported a tournament", matches=len(matches))
    added = counted(len(matches), "match", "matches")
    if here:
        outcome = f"Brought {tournament} up to date, and added {added}."
    else:
        outcome = f"Imported {tournament}, with {len(imported.entrants):,} entrants and {added}."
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


def _adds_nothing(loaded: Loaded, imported: Imported) -> bool:
    if not loaded.tournament.has_started:
        return False
    if loaded.tournament.source == imported.source or _follows(loaded, imported):
        return _holds(loaded.facts, imported.facts)
    return has_every_game(loaded, imported)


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


def _follows(loaded: Loaded, imported: Imported) -> bool:
    """Never for one that was made here, which may have scores and stages that the file lacks."""
    here = {number: name_key(entrant.name) for number, entrant in loaded.entrants.items()}
    there = dict(enumerate(map(name_key, imported.entrants), start=1))
    played = _results(loaded.facts) if loaded.tournament.has_started else set()
    return bool(loaded.tournament.source) and here == there and played <= _results(imported.facts)


def _mark_withdrawn(loaded: Loaded, imported: Imported) -> None:
    turns = {number: turn for turn, number in enumerate(imported.withdrawn, start=1)}
    for number, entrant in loaded.entrants.items():
        entrant.seed, entrant.left_order = number, turns.get(number)
        entrant.left_stage = 1 if number in turns else None
        entrant.status = Entrant.Status.WITHDRAWN if number in turns else Entrant.Status.ENTERED
    update_rows(Entrant, ["seed", "status", "left_order", "left_stage"], loaded.entrants.values())
