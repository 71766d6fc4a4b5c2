"""The result of a fixture, and the rules that turn what was typed into one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from core.errors import Refusal
from core.messages import gettext as _
from core.messages import ngettext
from leagues.rules.results import (
    MAX_SCORE,
    Outcome,
    checked_games,
    checked_outcome,
    competition_ranks,
    games_won,
    overturns,
)
from tournaments.formats.series import check_series
from tournaments.formats.slots import Slot


@dataclass(frozen=True)
class Entry:
    """A result as it is typed, in the order of the fixture's sides.

    `winner` is an index. In a heat, None as a place or a score is someone who did not start.
    """

    scores: Sequence[float | None] | None = None
    games: Sequence[Sequence[float]] | None = None
    winner: int | None = None
    places: Sequence[int | None] | None = None
    outcome: str = Outcome.PLAYED


@dataclass(frozen=True, slots=True)
class ResultCard:
    """A result that has been checked. It stands for as long as its entrants are the sides.

    Where there are `games`, the scores are the games won. A place of None did not appear.
    """

    entrants: tuple[int, ...]
    places: tuple[int | None, ...]
    scores: tuple[float | None, ...] | None = None
    games: tuple[tuple[float, ...], ...] = ()
    outcome: Outcome = Outcome.PLAYED

    @property
    def finishers(self) -> list[int]:
        """Those who have a place, best first."""
        placed = [(place, index) for index, place in enumerate(self.places) if place]
        return [self.entrants[index] for _place, index in sorted(placed)]

    @property
    def winner(self) -> int | None:
        return self.entrants[self.places.index(1)] if self.places.count(1) == 1 else None

    def in_order(self, sides: Sequence[int]) -> "ResultCard":
        """Give the same result with its entrants in another order."""
        if tuple(sides) == self.entrants:
            return self
        order = [self.entrants.index(side) for side in sides]
        return ResultCard(
            tuple(sides),
            tuple(self.places[index] for index in order),
            tuple(self.scores[index] for index in order) if self.scores else None,
            tuple(tuple(game[index] for index in order) for game in self.games),
            self.outcome,
        )

    def merged_with(self, other: "ResultCard") -> "ResultCard | None":
        """Join two accounts of one result, or return None if they contradict each other.

        One may give each game, and the other only the games won, or only the winner.
        """
        if set(other.entrants) != set(self.entrants):
            return None
        other = other.in_order(self.entrants)
        details = [(self.scores, other.scores), (self.games, other.games)]
        if (self.places, self.outcome) != (other.places, other.outcome) or any(
            ours and theirs and ours != theirs for ours, theirs in details
        ):
            return None
        return replace(self, scores=self.scores or other.scores, games=self.games or other.games)

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "ResultCard":
        return cls(
            tuple(stored["entrants"]),
            tuple(stored["places"]),
            tuple(stored["scores"]) if stored["scores"] else None,
            tuple(map(tuple, stored["games"])),
            Outcome(stored["outcome"]),
        )


def score(
    slot: Slot, sides: Sequence[int], entry: Entry, *, lowest_wins: bool = False
) -> ResultCard:
    """Check an entry against the rules of its slot."""
    outcome, games = checked_outcome(entry.outcome), checked_games(entry.games or (), len(sides))
    _check_shape(entry, len(sides))
    if outcome is Outcome.DOUBLE_FORFEIT:
        return ResultCard(tuple(sides), (None,) * len(sides), outcome=outcome)
    scores = _scores(entry, lowest_wins)
    in_games = bool(games) or slot.best_of > 1
    by_score = _ranks(scores, lowest_first=lowest_wins and not in_games) if scores else None
    places = _places(entry, by_score, len(sides))
    if outcome is not Outcome.PLAYED and places.count(1) != 1:
        raise Refusal(_("Say who won."), field="winner")
    if outcome is Outcome.WALKOVER:
        return ResultCard(tuple(sides), places, outcome=outcome)
    _check_places(slot, places)
    if outcome is Outcome.PLAYED and by_score and overturns(places, by_score):
        raise Refusal(_("The score and the winner disagree."), field="winner")
    if scores and slot.best_of > 1:
        is_called_a_draw = bool(entry.places) and places == (1, 1)
        stopped_early = entry.winner is not None or is_called_a_draw or outcome is Outcome.RETIRED
        check_series(slot.best_of, scores, games, stopped_early=stopped_early)
    return ResultCard(tuple(sides), places, scores, games, outcome)


def _check_shape(entry: Entry, sides: int) -> None:
    if entry.winner is not None and not 0 <= entry.winner < sides:
        message = _("The winner is the index of a side, from 0 to %(last)d.")
        raise Refusal(message % {"last": sides - 1}, field="winner")
    for field, row in (("scores", entry.scores), ("places", entry.places)):
        if row is None:
            continue
        if len(row) != sides or (sides == 2 and None in row):
            message = ngettext(
                "Give a number for the %(count)d side.",
                "Give a number for each of the %(count)d sides.",
                sides,
            )
            raise Refusal(message % {"count": sides}, field=field)
        # NaN fails every comparison, so it is refused here too.
        if not all(number is None or abs(number) <= MAX_SCORE for number in row):
            message = _("A number must be within ±%(most)s.")
            raise Refusal(message % {"most": int(MAX_SCORE)}, field=field)
    if any(place is not None and place < 1 for place in entry.places or ()):
        raise Refusal(_("Places start at 1."), field="places")


def _scores(entry: Entry, lowest_wins: bool) -> tuple[float | None, ...] | None:
    if not entry.games:
        return tuple(entry.scores) if entry.scores else None
    won = games_won(entry.games, lowest_wins)
    if entry.scores and tuple(entry.scores) != won:
        message = _("These games make the score %(first)d–%(second)d.")
        raise Refusal(message % {"first": won[0], "second": won[1]}, field="scores")
    return won


def _ranks(values: Sequence[float | None], *, lowest_first: bool) -> tuple[int | None, ...]:
    sign = 1 if lowest_first else -1
    ranks = iter(competition_ranks([sign * value for value in values if value is not None]))
    return tuple(None if value is None else next(ranks) for value in values)


def _places(
    entry: Entry, by_score: tuple[int | None, ...] | None, sides: int
) -> tuple[int | None, ...]:
    if entry.places:
        places = _ranks(entry.places, lowest_first=True)
        if entry.winner is not None and places[entry.winner] != 1:
            raise Refusal(_("The winner must have first place."), field="winner")
        return places
    if entry.winner is not None:
        rest = by_score or (1,) * sides
        keys = [0 if index == entry.winner else place for index, place in enumerate(rest)]
        return _ranks(keys, lowest_first=True)
    if by_score is None:
        raise Refusal(_("Give the score, or say who won."), field="scores")
    return by_score


def _check_places(slot: Slot, places: Sequence[int | None]) -> None:
    taken = sorted(place for place in places if place)
    if len(taken) < 2:
        raise Refusal(_("It takes two to play. Record a walkover instead."), field="outcome")
    if 0 < slot.through < len(taken) and taken[slot.through - 1] == taken[slot.through]:
        if len(places) == 2:
            raise Refusal(_("This match cannot end level. Say who won."), field="winner")
        message = ngettext(
            "The best %(count)d goes through, so settle the tie for the last place.",
            "The best %(count)d go through, so settle the tie for the last place.",
            slot.through,
        )
        raise Refusal(message % {"count": slot.through}, field="places")
