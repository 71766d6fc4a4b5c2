"""What a Challonge match says of who played it, when, and with what result."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, tzinfo

from core.errors import Refusal
from core.messages import gettext as _
from exchange.challonge.export import ChallongeMatch
from exchange.other_tools.reader.imported import ImportedGame
from exchange.sheets.reader.tables import quoted
from leagues.rules.results import Games, check_time
from leagues.rules.scores import ScoreNotation
from tournaments.formats.result_cards import Entry, Outcome, ResultCard, score
from tournaments.formats.slots import Slot

_NOTATION = ScoreNotation(
    max_digits=9,
    max_decimals=9,
    allows_exponents=False,
    digit="[0-9]",
    between_sides=r"\s*-\s*",
    between_games=",",
)


@dataclass(frozen=True)
class ResultReader:
    """Reads matches' sides and results. `entrants` has the entrant for each id that they use."""

    entrants: Mapping[int, int]
    zone: tzinfo
    now: datetime
    lowest_wins: bool

    def sides(self, match: ChallongeMatch) -> list[int | None]:
        sides = [self._entrant(match, player) for player in match.players]
        if sides[0] and sides[0] == sides[1]:
            raise match.refusal(_("Match %(match)s: both sides are the same participant."))
        return sides

    def winner(self, match: ChallongeMatch) -> int | None:
        winner = self._entrant(match, match.winner_id) if match.complete else None
        if winner and winner not in self.sides(match):
            raise match.refusal(_("Match %(match)s: its winner is not one of its sides."))
        return winner

    def game(self, match: ChallongeMatch, slot: Slot) -> ImportedGame:
        first, second = self.sides(match)
        if not (match.complete and first and second):
            return ImportedGame(slot, match_id=match.id)
        winner = self.winner(match)
        try:
            card = self._card(match, slot, [first, second], winner)
            return ImportedGame(slot, card, self._played_at(match), match_id=match.id)
        except Refusal as refusal:
            raise match.refusal(_("Match %(match)s: %(cause)s"), cause=refusal.message) from None

    def _entrant(self, match: ChallongeMatch, player: int | None) -> int | None:
        if player is not None and player not in self.entrants:
            message = _("Match %(match)s: there is no participant %(id)d.")
            raise match.refusal(message, id=player)
        return None if player is None else self.entrants[player]

    def _played_at(self, match: ChallongeMatch) -> datetime | None:
        at = match.completed_at or match.updated_at or match.started_at
        if at:
            at = at if at.tzinfo else at.replace(tzinfo=self.zone)
            check_time(at, self.now)
        return at

    def _card(
        self, match: ChallongeMatch, slot: Slot, sides: list[int], winner: int | None
    ) -> ResultCard:
        games = _games(match.scores_csv)
        if match.forfeited or _marks_a_walkover(games):
            if winner is None:
                return score(slot, sides, Entry(outcome=Outcome.DOUBLE_FORFEIT))
            return score(slot, sides, Entry(winner=sides.index(winner), outcome=Outcome.WALKOVER))
        places = (1, 1) if winner is None else (1, 2) if winner == sides[0] else (2, 1)
        # Challonge demands a score, so 0-0 with a winner means that none was kept.
        if winner is None or any(map(any, games)):
            single = games[0] if len(games) == 1 else None
            entry = Entry(scores=single, games=None if single else games, places=places)
            # Challonge lets a winner be named against the score. The winner stands, without it.
            with suppress(Refusal):
                return score(slot, sides, entry, lowest_wins=self.lowest_wins)
        return score(slot, sides, Entry(places=places))


def _games(scores_csv: str) -> Games:
    games = _NOTATION.read_games(scores_csv)
    if games is None:
        message = _("The score %(score)s should read like 3-1 or 6-3,4-6,7-5.")
        raise Refusal(message % {"score": quoted(scores_csv)})
    return games


def _marks_a_walkover(games: Games) -> bool:
    """Whether a score has -1, which organisers give to whoever did not appear, as in 0--1."""
    return len(games) == 1 and (min(games[0]) == -1 or min(games[0]) < 0 == max(games[0]))
