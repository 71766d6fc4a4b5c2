"""Compares a Challonge export with what was made of it, and names all that did not carry over."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from core.messages import Text
from core.messages import gettext as _
from exchange.challonge.export import ChallongeMatch, ChallongeParticipant, Export
from exchange.challonge.scoring import scoring_notes
from exchange.other_tools.reader.imported import ImportedGame, ImportedTournament
from exchange.other_tools.reader.notes import Notes, about_matches, names_listed, places_that_differ
from exchange.sheets.reader.tables import quoted
from tournaments.formats.elimination import DoubleElimination, SingleElimination
from tournaments.formats.result_cards import Outcome


def omissions(
    export: Export,
    field: Sequence[ChallongeParticipant],
    imported: ImportedTournament,
    now: datetime,
) -> Iterator[Text]:
    """Note what was left out. `field` are the participants who became entrants, in order."""
    if imported.state.finished:
        ranks = {number: p.final_rank for number, p in enumerate(field, start=1) if p.final_rank}
        yield from places_that_differ(imported.state, imported.entrants, ranks)
    yield from _settings(export, imported)
    yield from _matches(export, imported, now)
    entered = {participant.id for participant in field}
    if left := [p.shown_name or str(p.id) for p in export.participants if p.id not in entered]:
        note = _("Left out, because they are in no match: %(names)s.")
        yield note % {"names": names_listed(map(quoted, left))}
    if export.description or any(match.has_details for match in export.matches):
        yield _(
            "The description, and matches’ planned times, stations and attachments, are not kept."
        )


def _settings(export: Export, imported: ImportedTournament) -> Iterator[Text]:
    tables = [stage.options for stage in imported.stages if stage.options.has_standings]
    yield from dict.fromkeys(note for stage in tables for note in scoring_notes(export, stage))
    last = imported.stages[-1].options
    modifier = export.grand_finals_modifier
    if isinstance(last, DoubleElimination) and modifier not in ("", "single match", "skip"):
        note = _("Tiltyard has no rule for the grand final %(name)s, and adds no second.")
        yield note % {"name": quoted(modifier)}
    if (
        isinstance(last, SingleElimination)
        and export.hold_third_place_match
        and not last.third_place
    ):
        yield _("The file asks for a third-place match but holds none, so there is none.")


def _matches(export: Export, imported: ImportedTournament, now: datetime) -> list[Text]:
    notes = Notes(about_matches)
    games = {game.match_id: game for stage in imported.stages for game in stage.games}
    for match in export.matches:
        game = games.get(match.id)
        if cause := _part_left_out(match, game) if game else _why_left_out(match):
            notes.add(cause, match.id)
    for played in imported.in_order_played(now):
        game = imported.stages[played.stage - 1].games[played.slot - 1]
        if game.match_id is not None and game.played_at != played.at:
            cause = (
                _("Dated earlier than in the file, to come before a match that waited for it.")
                if game.played_at
                else _("Without a time in the file, so dated as the match before, or else today.")
            )
            notes.add(cause, game.match_id)
    return notes.sentences()


def _why_left_out(match: ChallongeMatch) -> Text:
    if None not in match.players:
        return _("Left out, as unplayed when the stage ended.")
    if match.complete:
        return _("Left out, for lack of a second side.")
    return _("Left out, as not yet paired. Tiltyard pairs whatever is still to be played.")


def _part_left_out(match: ChallongeMatch, game: ImportedGame) -> Text:
    card = game.card
    if card is None:
        if match.complete or match.has_score or match.winner_id is not None:
            return _("Not complete with both sides in the file, so no score or winner is kept.")
    elif match.has_score and not card.scores:
        if card.outcome is Outcome.PLAYED:
            if card.winner is None:
                return _("No winner is named, so it is a draw, and the score is not kept.")
            return _("The score does not fit the winner. The winner counts, without the score.")
        if match.forfeited:
            return _("A forfeit is a walkover, so the score is not kept.")
    return ""
