"""A result in one line of words."""

from collections.abc import Mapping

from tournaments.formats.result_cards import Outcome, ResultCard
from tournaments.formats.scoring import show_number

_ENDINGS = {Outcome.WALKOVER: " by walkover", Outcome.RETIRED: ", who retired"}


def summary(card: ResultCard, names: Mapping[int, str]) -> str:
    """Such as "Ana beat Ben by walkover"."""
    if card.outcome is Outcome.DOUBLE_FORFEIT:
        return f"{' and '.join(names[entrant] for entrant in card.entrants)} forfeited"
    if len(card.entrants) > 2:
        places = dict(zip(card.entrants, card.places, strict=True))
        return ", ".join(f"{places[entrant]}. {names[entrant]}" for entrant in card.finishers)
    card = card.in_order(card.finishers)
    first, second = (names[entrant] for entrant in card.entrants)
    score = " " + "–".join(show_number(each or 0) for each in card.scores) if card.scores else ""
    verb = "beat" if card.winner else "drew with"
    return f"{first} {verb} {second}{_ENDINGS.get(card.outcome, score)}"


def full_summary(card: ResultCard, names: Mapping[int, str]) -> str:
    """The summary with every number in the result, so that no two results read alike."""
    if len(card.entrants) > 2:
        scores = dict(zip(card.entrants, card.scores or (), strict=False))
        scored = {e: f"{names[e]} ({show_number(n)})" for e, n in scores.items() if n is not None}
        ending = f" ({card.outcome})" if card.outcome in _ENDINGS else ""
        return summary(card, {**names, **scored}) + ending
    if not card.outcome.was_played:
        return summary(card, names)
    card = card.in_order(card.finishers)
    rows = card.games or ([card.scores] if card.scores and card.outcome in _ENDINGS else [])
    numbers = ", ".join("–".join(show_number(each or 0) for each in row) for row in rows)
    return summary(card, names) + (f" ({numbers})" if numbers else "")
