"""Following a change to a tournament's match, made from outside, through its bracket."""

from core.errors import Refusal
from tournaments.formats.result_cards import Entry, ResultCard
from tournaments.formats.slots import NOBODY
from tournaments.lineups import match_sides
from tournaments.models import Fixture, Match
from tournaments.results import Side
from tournaments.services.changing import changing
from tournaments.services.editing import Edit
from tournaments.services.fixtures import checked_card, entrants_of
from tournaments.services.storing import store_card


def follow_match(edit: Edit, match: Match, *, confirmed: bool) -> None:
    """Have a fixture agree with its match, which has just been corrected, voided or restored."""
    fixture = match.fixture
    if fixture is None:
        return
    if match.discipline_id != fixture.tournament.discipline_id:
        message = f"This match belongs to {fixture.tournament}, and stays in its discipline."
        raise Refusal(message, field="discipline")
    is_current = fixture.match_id == match.pk
    card = None if match.is_void else _card_of(match, fixture)
    if (card == fixture.entered_card) if is_current else match.is_void:
        return
    with changing(fixture.tournament, edit.actor, confirmed=confirmed) as change:
        if not is_current:
            change.undo(fixture)
            fixture.match = match
        store_card(change, fixture, card)


def _card_of(match: Match, fixture: Fixture) -> ResultCard:
    """A match knows nothing of games or retirements, so a card stays while it fits the match."""
    sides = dict(zip(entrants_of(match, fixture), match.as_result().sides, strict=True))
    numbers, card = fixture.entrant_numbers, fixture.last_card
    if card and not fixture.is_draft and _fits(card, fixture, sides):
        return card.in_order(numbers)
    places = [sides[number].place if number in sides else None for number in numbers]
    scores = [sides[number].score if number in sides else None for number in numbers]
    is_scored = all(side.score is not None for side in sides.values())
    try:
        return checked_card(fixture, Entry(places=places, scores=scores if is_scored else None))
    except Refusal as refusal:
        message = f"This is {fixture} of {fixture.tournament}. {refusal.message}"
        raise Refusal(message, field="sides") from None


def _fits(card: ResultCard, fixture: Fixture, sides: dict[int, Side]) -> bool:
    same_entrants = set(card.entrants) == set(fixture.sides) - {NOBODY}
    if not (card.outcome.was_played and same_entrants and set(card.finishers) == set(sides)):
        return False
    lineups = {number: side.players for number, side in sides.items()}
    lowest_wins = fixture.tournament.discipline.lowest_wins
    return set(match_sides(card, fixture.slot, lineups, lowest_wins)) == set(sides.values())
