"""Updating a fixture when its match is corrected, voided or restored outside the tournament."""

from collections.abc import Collection

from core.errors import Refusal
from core.messages import gettext as _
from leagues.models import Match
from leagues.rules.results import Outcome, Result, games_won
from leagues.services.editing import Edit
from tournaments.formats.result_cards import Entry, ResultCard
from tournaments.formats.slots import NOBODY
from tournaments.lineups import match_result
from tournaments.models import Fixture, FixtureMatch
from tournaments.services.editing import edit_tournament
from tournaments.services.fixtures import checked_card, entrants_of
from tournaments.services.storing import store_card


def fixture_of(match: Match) -> Fixture | None:
    """Find the fixture that a match was played for, even if the match is void by now."""
    return Fixture.objects.filter(matches=match).select_related("tournament").first()


def best_of_by_match(match_ids: Collection[int]) -> dict[int, int]:
    """Give the length of the series, for each of these matches that was played for a fixture."""
    links = FixtureMatch.objects.filter(match__in=match_ids)
    return dict(links.values_list("match", "fixture__best_of"))


def follow_match(league_edit: Edit, match: Match, *, confirmed: bool) -> None:
    """Update a fixture from its match, which has just been corrected, voided or restored."""
    fixture = fixture_of(match)
    if fixture is None:
        return
    if match.discipline_id != fixture.tournament.discipline_id:
        message = _("This match belongs to %(tournament)s, and stays in its discipline.") % {
            "tournament": fixture.tournament
        }
        raise Refusal(message, field="discipline")
    is_current = fixture.match_id == match.pk
    card = None if match.is_void else _card_of(match, fixture)
    if (card == fixture.entered_card) if is_current else match.is_void:
        return
    with edit_tournament(fixture.tournament, league_edit.actor, confirmed=confirmed) as edit:
        if not is_current:
            edit.undo(fixture)
            fixture.match = match
        store_card(edit, fixture, card)
        if card and not is_current:
            _copy_details(card, fixture, match)


def _copy_details(card: ResultCard, fixture: Fixture, match: Match) -> None:
    """Give a restored match its games and its ending, which one from an older version lacks."""
    games = card.in_order(entrants_of(match, fixture)).games if card.games else ()
    Match.objects.filter(pk=match.pk).update(games=games, outcome=card.outcome)


def _card_of(match: Match, fixture: Fixture) -> ResultCard:
    """Turn a match into its fixture's result, checked as at the desk."""
    result, played = match.as_result(), entrants_of(match, fixture)
    numbers, card = fixture.entrant_numbers, fixture.last_card
    is_restored = fixture.match_id != match.pk
    if card and not fixture.is_draft and _card_agrees(card, fixture, result, played, is_restored):
        return card.in_order(numbers)
    try:
        if not result.outcome.was_played:
            raise Refusal(_("Enter a walkover or a forfeit on its page there."))
        return checked_card(fixture, entry_of(result, played, fixture))
    except Refusal as refusal:
        message = _("This is %(fixture)s of %(tournament)s. %(reason)s") % {
            "fixture": fixture,
            "tournament": fixture.tournament,
            "reason": refusal.message,
        }
        raise Refusal(message, field="sides") from None


def entry_of(result: Result, played: list[int], fixture: Fixture) -> Entry:
    """Turn a settled result into what the desk would type. `played` has each side's entrant.

    A result always has places, so in a series they count as a decision only on a level score.
    """
    sides, numbers = dict(zip(played, result.sides, strict=True)), fixture.entrant_numbers
    places = [sides[number].place if number in sides else None for number in numbers]
    scores = [sides[number].score if number in sides else None for number in numbers]
    is_scored = all(side.score is not None for side in result.sides)
    games = [[game[played.index(number)] for number in numbers] for game in result.games]
    if fixture.best_of == 1 or not (is_scored or games):
        return Entry(scores if is_scored else None, games, None, places, result.outcome)
    won = scores if is_scored else games_won(games, fixture.tournament.discipline.lowest_wins)
    if places.count(1) > 1:
        return Entry(won, games)
    return Entry(won, games, places.index(1) if won[0] == won[1] else None, places, result.outcome)


def _card_agrees(
    card: ResultCard, fixture: Fixture, result: Result, played: list[int], is_restored: bool
) -> bool:
    """Check that the match is still the one that this card stands for. A card may say more."""
    same_entrants = set(card.entrants) == set(fixture.sides) - {NOBODY}
    if not (card.outcome.was_played and same_entrants and set(card.finishers) == set(played)):
        return False
    card = card.in_order([*played, *(number for number in card.entrants if number not in played)])
    lineups = {number: side.players for number, side in zip(played, result.sides, strict=True)}
    told = match_result(card, fixture.slot, lineups, fixture.tournament.discipline.lowest_wins)
    lacks_details = is_restored and not result.games and result.outcome is Outcome.PLAYED
    has_same_details = (told.games, told.outcome) == (result.games, result.outcome)
    return told.sides == result.sides and (has_same_details or lacks_details)
