"""Read Challonge's JSON into a tournament: its entrants, its groups and its final stage."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, tzinfo
from math import comb
from typing import TypeVar

from core.errors import Refusal
from core.messages import Message, Text, ngettext
from core.messages import gettext as _
from exchange.challonge.export import ChallongeMatch, ChallongeParticipant, Export, parse_export
from exchange.challonge.omissions import omissions
from exchange.challonge.results import ResultReader
from exchange.challonge.stages import StageReader
from exchange.other_tools.reader.imported import (
    ImportedGame,
    ImportedStage,
    ImportedTournament,
    entrant_names,
    name_notes,
    tournament_name,
    withdrawals,
)
from exchange.other_tools.reader.notes import Notes, about_matches, about_participants
from exchange.sheets.reader.tables import quoted
from tournaments.formats.base import Format
from tournaments.formats.elimination import DoubleElimination, SingleElimination
from tournaments.formats.layout import lay_out
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.slots import Qualifier
from tournaments.formats.state import derive_stage
from tournaments.formats.swiss import Swiss

_FORMATS: dict[str, type[Format]] = {
    "single elimination": SingleElimination,
    "double elimination": DoubleElimination,
    "round robin": RoundRobin,
    "swiss": Swiss,
}
USUAL_ADVANCE = 2

_Record = TypeVar("_Record", ChallongeMatch, ChallongeParticipant)


def read_challonge(
    text: str, zone: tzinfo, now: datetime, *, lowest_wins: bool
) -> ImportedTournament:
    export = parse_export(text)
    export.matches, repeated_matches = _without_repeats(
        export.matches, Notes(about_matches), _("Two matches have the same id, %(id)d, but differ.")
    )
    export.participants, repeated = _without_repeats(
        export.participants,
        Notes(about_participants),
        _("Two participants have the same id, %(id)d, but differ."),
    )
    kind = _final_format(export)
    groups, final = _groups_and_final(export.matches)
    first_kind = _format_of_groups(groups) if groups else kind
    field = _field(export, groups or [final], first_kind)
    names = entrant_names([participant.shown_name for participant in field])
    # With groups, Challonge also calls inactive whoever has failed to qualify.
    withdrawn = [n for n, p in enumerate(field, start=1) if not p.active and not groups]
    results = ResultReader(_entrants_by_id(field), zone, now, lowest_wins)
    reader = StageReader(export, results, withdrawn)
    everyone = range(1, len(field) + 1)
    notes: list[Text] = []
    if not groups:
        stages = [reader.read(kind, [final], everyone, over=export.over)]
    elif any(any(match.players) for match in final):
        stages = _with_final(reader, reader.read(first_kind, groups, everyone, over=True), final)
    else:
        first = reader.read(first_kind, groups, everyone, over=False)
        stages = _with_final_to_come(reader, first, final)
        advance = stages[0].options.advance
        note = ngettext(
            "The final stage had not begun. It will take the best %(count)s of each group.",
            "The final stage had not begun. It will take the best %(count)s of each group.",
            advance or 0,
        )
        notes.append(note % {"count": advance})
    source = export.id or hashlib.sha256(export.model_dump_json().encode()).hexdigest()
    imported = ImportedTournament(
        tournament_name(export.name),
        f"challonge:{source}",
        names,
        stages,
        withdrawals(() if export.over else withdrawn),
        notes,
        has_id=bool(export.id),
    )
    notes += omissions(export, field, imported, now)
    notes += [*repeated_matches, *repeated, *name_notes(export.name)]
    return imported


def _without_repeats(
    records: Sequence[_Record], notes: Notes, clash: Message
) -> tuple[list[_Record], list[Text]]:
    """Return each record once, and a note of those that the file has more than once."""
    by_id: dict[int, _Record] = {}
    for record in records:
        first = by_id.setdefault(record.id, record)
        if first.model_dump() != record.model_dump():
            raise Refusal(clash % {"id": record.id})
        if first is not record:
            notes.add(_("Repeated in the file, and counted once."), record.id)
    return list(by_id.values()), notes.sentences()


def _final_format(export: Export) -> type[Format]:
    if export.tournament_type not in _FORMATS:
        message = _("A tournament of the type %(type)s cannot be imported. These can: %(types)s.")
        raise Refusal(message % {"type": quoted(export.tournament_type), "types": list(_FORMATS)})
    return _FORMATS[export.tournament_type]


def _groups_and_final(
    matches: Sequence[ChallongeMatch],
) -> tuple[list[list[ChallongeMatch]], list[ChallongeMatch]]:
    groups = defaultdict(list)
    for match in matches:
        if match.group_id is not None:
            groups[match.group_id].append(match)
    return [groups[g] for g in sorted(groups)], [m for m in matches if m.group_id is None]


def _field(
    export: Export, groups: Sequence[Sequence[ChallongeMatch]], kind: type[Format]
) -> list[ChallongeParticipant]:
    """List the first stage by seed. In a Swiss, one may have had only a bye so far."""
    paired = {player for matches in groups for match in matches for player in match.players}
    if not paired - {None}:
        raise Refusal(_("Nobody has been paired yet. Import a tournament once it has started."))
    return [
        participant
        for participant in sorted(export.participants, key=lambda participant: participant.seed)
        if paired.intersection([participant.id, *participant.group_player_ids])
        or (kind.is_swiss and participant.active and not participant.on_waiting_list)
    ]


def _entrants_by_id(field: Sequence[ChallongeParticipant]) -> dict[int, int]:
    entrants: dict[int, int] = {}
    for entrant, participant in enumerate(field, start=1):
        for known_as in (participant.id, *participant.group_player_ids):
            if entrants.setdefault(known_as, entrant) != entrant:
                raise Refusal(_("Two participants have the id %(id)d.") % {"id": known_as})
    return entrants


def _format_of_groups(groups: Sequence[Sequence[ChallongeMatch]]) -> type[Format]:
    """Tell the groups' format from their matches. The export names only the final stage's."""
    matches = [match for group in groups for match in group]
    players = [{player for match in group for player in match.players} - {None} for group in groups]
    if max(Counter(player for members in players for player in members).values(), default=1) > 1:
        raise Refusal(_("A participant plays in two groups."))
    if any(match.round < 0 for match in matches):
        return DoubleElimination
    if any(feeder for match in matches for feeder, _as_loser in match.links):
        return SingleElimination
    unpaired = any(None in match.players for match in matches)
    if len(groups) == 1 and (unpaired or len(matches) < comb(len(players[0]), 2)):
        return Swiss
    if unpaired:
        raise Refusal(_("Several Swiss groups can be imported once their last round is paired."))
    return RoundRobin


def _with_final(
    reader: StageReader, first: ImportedStage, final: Sequence[ChallongeMatch]
) -> list[ImportedStage]:
    """Add the final stage. A finalist is seated by group place, so that corrections carry on."""
    groups = derive_stage(first.facts, [], {})
    seats = {
        row.entrant: Qualifier(group, place)
        for group, rows in groups.tables.items()
        for place, row in enumerate(rows, start=1)
    }
    finalists = {side for match in final for side in reader.results.sides(match) if side}
    if not groups.finished or not finalists <= seats.keys():
        raise Refusal(_("The final stage has begun, but results of the groups are missing."))
    seeded = sorted(finalists, key=lambda entrant: (seats[entrant].place, seats[entrant].group))
    second = reader.read(_final_format(reader.export), [final], seeded, over=reader.export.over)
    advance = max(Counter(seats[entrant].group for entrant in seeded).values())
    return [
        replace(first, options=replace(first.options, advance=advance)),
        replace(second, seats=[seats[entrant] for entrant in seeded]),
    ]


def _with_final_to_come(
    reader: StageReader, first: ImportedStage, final: Sequence[ChallongeMatch]
) -> list[ImportedStage]:
    """Draw the final stage here, since Challonge seeds it only when it starts."""
    export = reader.export
    kind = _final_format(export)
    groups = len({game.slot.group for game in first.games}) or 1
    unfed = sum(feeder is None for match in final for feeder, _as_loser in match.links)
    advance = (unfed // groups if kind.is_elimination else 0) or USUAL_ADVANCE
    first = replace(first, options=replace(first.options, groups=groups, advance=advance))
    options = reader.options(
        kind,
        rounds=export.swiss_rounds or None,
        third_place=export.hold_third_place_match,
        second_final=not export.grand_finals_modifier,
    )
    second = lay_out([first.options, options], range(1, len(first.seats) + 1)).stages[1]
    return [
        first,
        ImportedStage(options, second.seats, [ImportedGame(slot) for slot in second.slots]),
    ]
