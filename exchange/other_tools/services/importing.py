"""Storing a tournament that was read from another tool's file."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone

from core.bulk import update_rows
from core.errors import Conflict, Refusal
from core.messages import Message, Text, and_list, ngettext
from core.messages import gettext as _
from exchange.activity import ImportActivity
from exchange.other_tools.reader.files import read_tournament
from exchange.other_tools.reader.imported import ImportedTournament
from exchange.other_tools.reader.later_files import (
    has_all_of,
    keeping_decisions,
    results_in,
    scoring_notes,
    withdraws_more,
)
from exchange.other_tools.services.matches import TournamentMatches
from exchange.other_tools.services.recognising import find_copy, has_every_game, has_same_entrants
from leagues.models import Discipline, League
from leagues.services.editing import edit_league
from leagues.services.hidden_imports import hidden_import
from leagues.services.hidden_writes import short_write
from leagues.services.leagues import find_discipline, remove_discipline
from tournaments.formats.progress import Departures
from tournaments.lineups import Lineup
from tournaments.models import Entrant, Tournament
from tournaments.services.editing import edit_tournament
from tournaments.services.loading import LoadedTournament, load
from tournaments.services.organising import create_tournament
from tournaments.services.storing import store_state


@dataclass(frozen=True)
class ImportOutcome:
    tournament: Tournament
    summary: Text
    notes: list[Text]


def read_for(discipline: Discipline, data: bytes, encoding: str = "") -> ImportedTournament:
    """Read a file, and refuse what any league would, before a command has made one for it."""
    zone, now = discipline.league.tzinfo, timezone.now()
    imported = read_tournament(
        data, zone, now, lowest_wins=discipline.lowest_wins, encoding=encoding
    )
    imported.stages[0].options.check_room(len(imported.entrants))
    return imported


@contextmanager
def discipline_to_fill(league: League, name: str) -> Iterator[Discipline]:
    """Find or add the discipline of this name. A new one is removed again if the block fails."""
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
    discipline: Discipline, imported: ImportedTournament, actor: User | None = None
) -> ImportOutcome:
    """Save a tournament whole or not at all. A later file of it adds what has happened since.

    The checks hold no lock, and the matches are a hidden write. Only the draw is saved in the
    transaction that publishes them.
    """
    league = discipline.league
    loaded = find_copy(league, imported)
    here = loaded.tournament if loaded else None
    same_source = league.tournaments.filter(Q(pk=here.pk) if here else Q(source=imported.source))
    if loaded and _adds_nothing(loaded, imported):
        notes = scoring_notes(imported, loaded.facts) if loaded.tournament.source else []
        summary = _("%(tournament)s is here already. Nothing was added.") % {"tournament": here}
        return ImportOutcome(loaded.tournament, summary, notes + imported.notes)
    if loaded and not _continues(loaded, imported):
        message = _(
            "%(tournament)s is here already, and its entrants or results differ from this file’s. "
            "To import it afresh, delete it first."
        )
        raise Conflict(message % {"tournament": here}, field="file")
    if loaded and loaded.tournament.has_started:
        imported = keeping_decisions(imported, loaded.facts)
    matches = TournamentMatches(discipline, imported, loaded)
    places = imported.state.final_places  # A large Swiss takes seconds to rank.
    with hidden_import(league, actor) as batch:
        matches.write_hidden(batch)
        with short_write(batch), edit_league(league, actor):
            if same_source.values_list("revision", flat=True).first() != (here and here.revision):
                raise Conflict(_("The tournament changed while its file was read. Try again."))
            tournament = here or _create(discipline, imported, actor)
            with edit_tournament(tournament, actor) as edit:
                loaded = load(tournament)
                _store_departures(loaded, imported.departures)
                store_state(edit, loaded, imported.state, places)
                matches.publish(edit, batch)
                edit.log(ImportActivity.TOURNAMENT_IMPORTED, matches=len(matches))
    if here:
        summary = ngettext(
            "Brought %(tournament)s up to date, and added %(count)s match.",
            "Brought %(tournament)s up to date, and added %(count)s matches.",
            len(matches),
        ) % {"tournament": tournament.name, "count": len(matches)}
    else:
        summary = _first_summary(tournament, len(imported.entrants), len(matches))
    return ImportOutcome(
        tournament, summary, [*_replaced_note(len(matches.replaced)), *imported.notes]
    )


def _first_summary(tournament: Tournament, entrants: int, matches: int) -> Message:
    counts = [
        ngettext("%(count)s entrant", "%(count)s entrants", entrants) % {"count": entrants},
        ngettext("%(count)s match", "%(count)s matches", matches) % {"count": matches},
    ]
    values = {"tournament": tournament.name, "counts": and_list(counts)}
    return _("Imported %(tournament)s, with %(counts)s.") % values


def _replaced_note(count: int) -> list[Text]:
    note = ngettext(
        "A file of results had brought %(count)s match of this tournament. "
        "So that each counts once, the earlier copy is now void.",
        "A file of results had brought %(count)s matches of this tournament. "
        "So that each counts once, the earlier copy is now void.",
        count,
    )
    return [note % {"count": count}] if count else []


def _create(discipline: Discipline, imported: ImportedTournament, actor: User | None) -> Tournament:
    return create_tournament(
        discipline,
        imported.name,
        [stage.options for stage in imported.stages],
        actor,
        entrants=[Lineup((name,)) for name in imported.entrants],
        seeding=Tournament.Seeding.MANUAL,
        source=imported.source,
    )


def _adds_nothing(loaded: LoadedTournament, imported: ImportedTournament) -> bool:
    if not loaded.tournament.has_started:
        return False
    continues = _continues(loaded, imported)
    if continues and withdraws_more(imported, loaded.facts):
        return False
    if continues or loaded.tournament.source in (imported.source, *imported.misread_sources):
        return has_all_of(loaded.facts, imported.facts)
    return has_every_game(loaded, imported)


def _continues(loaded: LoadedTournament, imported: ImportedTournament) -> bool:
    """Tell whether the file continues an earlier import.

    It never continues a tournament that was made here, which may have scores and stages it lacks.
    """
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
