"""A result as plain data, and the rules that every result meets, however it arrives."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from core.errors import Refusal
from tournaments.names import is_storable, name_key, tidy_name

MAX_PARTICIPANTS = 1000
MAX_SCORE = 1_000_000_000
MAX_MATCH_WEIGHT = 100
MAX_EVENT_LENGTH = 200
EARLIEST_MATCH = datetime(1500, 1, 1, tzinfo=UTC)
# Room for a wrong clock or time zone, but not for a wrong year.
FUTURE_ALLOWANCE = timedelta(days=2)


@dataclass(frozen=True, slots=True)
class Participant:
    name: str
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class Side:
    players: tuple[Participant, ...]
    place: int | None = None
    score: float | None = None

    @classmethod
    def of(cls, *names: str, place: int | None = None, score: float | None = None) -> "Side":
        return cls(tuple(Participant(name) for name in names), place, score)


@dataclass(frozen=True, slots=True)
class Result:
    sides: tuple[Side, ...]
    played_at: datetime | None = None
    first_side_at_home: bool = False
    rated: bool = True
    event: str = ""

    @property
    def has_draw(self) -> bool:
        return len({side.place for side in self.sides}) < len(self.sides)


def settle(result: Result, *, lowest_wins: bool = False) -> Result:
    """Check a result, and return it with tidy names and a place for every side.

    Places that are given stand, since a shoot-out can settle a level score. Otherwise they follow
    from the scores. Either way they are renumbered to run like 1, 2, 2, 4.
    """
    if len(result.sides) < 2:
        raise Refusal("A match needs at least two sides.", field="sides")
    check_event(result.event)
    teams = _checked_teams(result.sides)
    places = _places(result.sides, lowest_wins)
    sides = zip(teams, places, result.sides, strict=True)
    return replace(result, sides=tuple(Side(team, place, s.score) for team, place, s in sides))


def check_event(event: str) -> None:
    if len(event) > MAX_EVENT_LENGTH or not is_storable(event):
        message = f"An event is plain text of at most {MAX_EVENT_LENGTH} characters."
        raise Refusal(message, field="event")


def check_time(played_at: datetime, now: datetime) -> None:
    if played_at < EARLIEST_MATCH:
        raise Refusal(f"A match cannot be from before {EARLIEST_MATCH.year}.", field="played_at")
    if played_at > now + FUTURE_ALLOWANCE:
        raise Refusal("That date is in the future.", field="played_at")


def competition_ranks(keys: Sequence[float]) -> list[int]:
    """Rank from the lowest key up, with ties sharing a rank: 1, 2, 2, 4."""
    first_at: dict[float, int] = {}
    for rank, key in enumerate(sorted(keys), start=1):
        first_at.setdefault(key, rank)
    return [first_at[key] for key in keys]


def places_by_score(sides: Sequence[Side], lowest_wins: bool) -> list[int] | None:
    """The places that the scores give, where every side has a score."""
    scores = [side.score for side in sides if side.score is not None]
    if len(scores) < len(sides):
        return None
    return competition_ranks(scores if lowest_wins else [-score for score in scores])


def places_follow_scores(sides: Sequence[Side], lowest_wins: bool) -> bool:
    return [side.place for side in sides] == places_by_score(sides, lowest_wins)


def overturns(places: Sequence[int | None], by_score: Sequence[int | None]) -> bool:
    """Places may settle a level score, as a shoot-out does. Do these go further than that?"""
    return any(
        place is None or rank is None or not rank <= place < rank + by_score.count(rank)
        for place, rank in zip(places, by_score, strict=True)
        if (place, rank) != (None, None)
    )


def _checked_teams(sides: Sequence[Side]) -> list[tuple[Participant, ...]]:
    if sum(len(side.players) for side in sides) > MAX_PARTICIPANTS:
        raise Refusal(f"A match can have at most {MAX_PARTICIPANTS:,} players.", field="sides")
    seen: set[str] = set()
    teams = []
    for side in sides:
        team = tuple(Participant(tidy_name(p.name, field="sides"), p.weight) for p in side.players)
        if not team:
            raise Refusal("Every side needs a player.", field="sides")
        for player in team:
            key = name_key(player.name)
            if key in seen:
                raise Refusal(f"{player.name} is in this match twice.", field="sides")
            seen.add(key)
            if not 0 <= player.weight <= 1:
                message = f"The weight of {player.name} must be from 0 to 1."
                raise Refusal(message, field="sides")
        if not any(player.weight for player in team):
            raise Refusal("A side needs a player whose weight is above 0.", field="sides")
        teams.append(team)
    return teams


def _places(sides: Sequence[Side], lowest_wins: bool) -> list[int]:
    scores = [side.score for side in sides if side.score is not None]
    places = [side.place for side in sides if side.place is not None]
    if not all(math.isfinite(score) and abs(score) <= MAX_SCORE for score in scores):
        raise Refusal(f"A score must be a number within ±{MAX_SCORE:,.0f}.", field="sides")
    if len(places) == len(sides):
        if min(places) < 1:
            raise Refusal("Places start at 1.", field="sides")
        return competition_ranks(places)
    ranks = places_by_score(sides, lowest_wins)
    if ranks and all(side.place in (None, rank) for side, rank in zip(sides, ranks, strict=True)):
        return ranks
    raise Refusal("Give every side a place, or every side a score.", field="sides")
