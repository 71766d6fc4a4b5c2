"""Compares a Challonge export with what was made of it, and names all that did not carry over."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from exchange.challonge.export import ChallongeMatch, ChallongeParticipant, Export
from exchange.challonge.scoring import scoring_notes
from exchange.other_tools.reader.imported import Imported, ImportedGame
from exchange.other_tools.reader.notes import Notes, names_listed, places_that_differ
from exchange.sheets.reader.tables import quoted
from tournaments.formats.options import Format
from tournaments.formats.result_cards import Outcome


def omissions(
    export: Export, field: Sequence[ChallongeParticipant], imported: Imported, now: datetime
) -> Iterator[str]:
    """`field` are the participants who became entrants, in their order."""
    if imported.state.finished:
        ranks = {number: p.final_rank for number, p in enumerate(field, start=1) if p.final_rank}
        yield from places_that_differ(imported.state, imported.entrants, ranks)
    yield from _settings(export, imported)
    yield from _matches(export, imported, now)
    entered = {participant.id for participant in field}
    if left := [p.shown_name or str(p.id) for p in export.participants if p.id not in entered]:
        yield f"Left out, because they are in no match: {names_listed(map(quoted, left))}."
    if export.description or any(match.has_details for match in export.matches):
        yield "The description, and matches’ planned times, stations and attachments, are not kept."


def _settings(export: Export, imported: Imported) -> Iterator[str]:
    tables = [stage.options for stage in imported.stages if stage.options.format.has_standings]
    yield from dict.fromkeys(note for stage in tables for note in scoring_notes(export, stage))
    last = imported.stages[-1].options
    modifier = export.grand_finals_modifier
    if last.format is Format.DOUBLE_ELIMINATION and modifier not in ("", "single match", "skip"):
        yield f"Tiltyard has no rule for the grand final {quoted(modifier)}, and adds no second."
    wanted = export.hold_third_place_match and last.format is Format.SINGLE_ELIMINATION
    if wanted and not last.third_place:
        yield "The file asks for a third-place match but holds none, so there is none."


def _matches(export: Export, imported: Imported, now: datetime) -> list[str]:
    notes = Notes("Match", "Matches")
    games = {game.match_id: game for stage in imported.stages for game in stage.games}
    for match in export.matches:
        game = games.get(match.id)
        if cause := _part_left_out(match, game) if game else _why_left_out(match):
            notes.add(cause, match.id)
    for played in imported.in_order_played(now):
        game = imported.stages[played.stage - 1].games[played.slot - 1]
        if game.match_id is not None and game.played_at != played.at:
            cause = (
                "Dated earlier than in the file, to come before a match that waited for it."
                if game.played_at
                else "Without a time in the file, so dated as the match before, or else today."
            )
            notes.add(cause, game.match_id)
    return notes.sentences()


def _why_left_out(match: ChallongeMatch) -> str:
    if None not in match.players:
        return "Left out, as unplayed when the stage ended."
    if match.complete:
        return "Left out, for lack of a second side."
    return "Left out, as not yet paired. Tiltyard pairs whatever is still to be played."


def _part_left_out(match: ChallongeMatch, game: ImportedGame) -> str:
    card = game.card
    if card is None:
        if match.complete or match.has_score or match.winner_id is not None:
            return "Not complete with both sides in the file, so no score or winner is kept."
    elif match.has_score and not card.scores:
        if card.outcome is Outcome.PLAYED:
            if card.winner is None:
                return "No winner is named, so it is a draw, and the score is not kept."
            return "The score does not fit the winner. The winner counts, without the score."
        if match.forfeited:
            return "A forfeit is a walkover, so the score is not kept."
    return ""
