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
