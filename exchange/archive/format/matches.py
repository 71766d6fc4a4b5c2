"""An archived match as a result, under the rules that every result meets."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from core.errors import Refusal
from core.messages import gettext as _
from exchange.archive.format.document import MatchRecord, SideRecord
from leagues.rules.results import Participant, Result, Side, settle


def result_of(match: MatchRecord) -> Result:
    sides = tuple(map(_side, match.sides))
    about = match.played_at, match.first_side_at_home, match.is_rated, match.event
    result = Result(sides, *about, match.games, match.outcome, match.round)
    if not match.is_void:
        return _settled_unchanged(result)
    # Once two players have been merged, a void match between them has one name twice.
    settled = _settled_unchanged(replace(result, sides=_with_names(sides, map(str, count()))))
    names = (player.name for side in sides for player in side.players)
    return replace(settled, sides=_with_names(settled.sides, names))


def _settled_unchanged(result: Result) -> Result:
    """Settle a result, and refuse it if that would drop a score, a game or its being rated."""
    # A discipline may have changed since, so the match itself says which score won its games:
    # a series has scores only where the highest did.
    lowest_wins = bool(result.games) and all(side.score is None for side in result.sides)
    settled = settle(result, lowest_wins=lowest_wins)
    if _droppable(settled) != _droppable(result):
        raise Refusal(
            _("Its scores, games and is_rated do not fit the outcome %(outcome)s.")
            % {"outcome": repr(result.outcome.value)}
        )
    return settled


def _droppable(result: Result) -> tuple[object, ...]:
    return [side.score for side in result.sides], result.games, result.rated


def _with_names(sides: Iterable[Side], names: Iterator[str]) -> tuple[Side, ...]:
    return tuple(
        replace(side, players=tuple(Participant(next(names), p.weight) for p in side.players))
        for side in sides
    )


def side_record(side: Side) -> SideRecord:
    weights = [player.weight for player in side.players]
    names = [player.name for player in side.players]
    return SideRecord(names, side.place or 0, side.score, None if set(weights) == {1} else weights)


def _side(side: SideRecord) -> Side:
    weights = [1.0] * len(side.players) if side.weights is None else side.weights
    if len(weights) != len(side.players):
        raise Refusal(_("Give a weight for each player of a side, or for none."))
    return Side(tuple(map(Participant, side.players, weights)), side.place, side.score)


def fingerprint_as_text(fingerprint: int | None) -> str | None:
    return None if fingerprint is None else fingerprint.to_bytes(8, signed=True).hex()


def fingerprint_from_text(text: str | None) -> int | None:
    return None if text is None else int.from_bytes(bytes.fromhex(text), signed=True)
