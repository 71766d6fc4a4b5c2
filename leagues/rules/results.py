"""A result as plain data, and the rules that every result meets, however it arrives."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from core.errors import Refusal
from core.messages import gettext as _
from leagues.rules.names import is_storable, name_key, tidy_name

MAX_PARTICIPANTS = 1000
MAX_SCORE = 1_000_000_000
MAX_MATCH_WEIGHT = 100
MAX_EVENT_LENGTH = 200
MAX_ROUND_LENGTH = 100
MAX_GAMES = 99
EARLIEST_MATCH = datetime(1500, 1, 1, tzinfo=UTC)
# Room for a wrong clock or time zone, but not for a wrong year.
FUTURE_ALLOWANCE = timedelta(days=2)

# Each game's score, in the order of the two sides.
Games = tuple[tuple[float, ...], ...]


class Outcome(StrEnum):
    """How a match ended."""

    PLAYED = "played"
    WALKOVER = "walkover"
    RETIRED = "retired"
    DOUBLE_FORFEIT = "double_forfeit"

    @property
    def was_played(self) -> bool:
        return self in (Outcome.PLAYED, Outcome.RETIRED)


@dataclass(frozen=True, slots=True)
class Participant:
    name: str
    weight: float = 1.0
    # Set where the player is known, so that the name is not looked up.
    player_id: int | None = field(default=None, compare=False)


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
    games: Games = ()
    outcome: Outcome = Outcome.PLAYED
    round: str = ""

    @property
    def has_draw(self) -> bool:
        return len({side.place for side in self.sides}) < len(self.sides)


def settle(result: Result, *, lowest_wins: bool = False) -> Result:
    """Check a result, and return it with tidy names and a place for every side.

    Places that are given stand, since a shoot-out can settle a level score. Otherwise they follow
    from the scores. Either way they are renumbered to run like 1, 2, 2, 4.

    Where there are games, the scores are the games won. A score that would mislead a rating is
    left out: that of a match cut short, whose `games` say how it stood, and games won where the
    lowest score wins. A match that was not played has no score, and is not rated.
    """
    if len(result.sides) < 2:
        raise Refusal(_("A match needs at least two sides."), field="sides")
    check_event(result.event)
    check_round(result.round)
    teams = _checked_teams(result.sides)
    if result.games or result.outcome != Outcome.PLAYED:
        result = _with_games_and_outcome(result, lowest_wins)
    places = _places(result.sides, lowest_wins)
    parts = zip(teams, places, result.sides, strict=True)
    sides = tuple(Side(team, place, side.score) for team, place, side in parts)
    return replace(result, sides=sides, outcome=Outcome(result.outcome))


def check_event(event: str) -> None:
    if len(event) > MAX_EVENT_LENGTH or not is_storable(event):
        message = _("An event is plain text of at most %(most)s characters.") % {
            "most": MAX_EVENT_LENGTH
        }
        raise Refusal(message, field="event")


def check_round(label: str) -> None:
    if label and (len(label) > MAX_ROUND_LENGTH or not is_storable(label)):
        message = _("A round is plain text of at most %(most)s characters.") % {
            "most": MAX_ROUND_LENGTH
        }
        raise Refusal(message, field="round")


def checked_outcome(code: str) -> Outcome:
    if code not in tuple(Outcome):
        raise Refusal(
            _("The outcome must be one of: %(codes)s.") % {"codes": list(Outcome)}, field="outcome"
        )
    return Outcome(code)


def checked_games(games: Sequence[Sequence[float]], sides: int) -> Games:
    if games and (sides > 2 or len(games) > MAX_GAMES):
        raise Refusal(
            _("A series has two sides and at most %(most)s games.") % {"most": MAX_GAMES},
            field="games",
        )
    if any(len(game) != 2 or None in game for game in games):
        raise Refusal(_("Give a number for each of the 2 sides."), field="games")
    # NaN fails every comparison, so it is refused here too.
    if not all(abs(points) <= MAX_SCORE for game in games for points in game):
        raise Refusal(_("A number must be within ±%(most)s.") % {"most": MAX_SCORE}, field="games")
    return tuple(map(tuple, games))


def games_won(games: Sequence[Sequence[float]], lowest_wins: bool) -> tuple[int, int]:
    higher = sum(first > second for first, second in games)
    lower = sum(first < second for first, second in games)
    return (lower, higher) if lowest_wins else (higher, lower)


def check_time(played_at: datetime, now: datetime) -> None:
    if played_at < EARLIEST_MATCH:
        raise Refusal(
            _("A match cannot be from before %(year)d.") % {"year": EARLIEST_MATCH.year},
            field="played_at",
        )
    if played_at > now + FUTURE_ALLOWANCE:
        raise Refusal(_("That date is in the future."), field="played_at")


def competition_ranks(keys: Sequence[float]) -> list[int]:
    """Rank from the lowest key up, with ties sharing a rank: 1, 2, 2, 4."""
    first_at: dict[float, int] = {}
    for rank, key in enumerate(sorted(keys), start=1):
        first_at.setdefault(key, rank)
    return [first_at[key] for key in keys]


def places_by_score(sides: Sequence[Side], lowest_wins: bool) -> list[int] | None:
    """Work out the places that the scores give, where every side has a score."""
    scores = [side.score for side in sides if side.score is not None]
    if len(scores) < len(sides):
        return None
    return competition_ranks(scores if lowest_wins else [-score for score in scores])


def places_follow_scores(sides: Sequence[Side], lowest_wins: bool) -> bool:
    return [side.place for side in sides] == places_by_score(sides, lowest_wins)


def overturns(places: Sequence[int | None], by_score: Sequence[int | None]) -> bool:
    """Say whether places go against the scores, beyond settling a level one as a shoot-out does."""
    return any(
        place is None or rank is None or not rank <= place < rank + by_score.count(rank)
        for place, rank in zip(places, by_score, strict=True)
        if (place, rank) != (None, None)
    )


def _with_games_and_outcome(result: Result, lowest_wins: bool) -> Result:
    """Give the sides the places and scores that the games and the outcome call for."""
    outcome, sides = checked_outcome(result.outcome), result.sides
    games = checked_games(result.games, len(sides))
    scores: Sequence[float | None] = [side.score for side in sides]
    if outcome is Outcome.DOUBLE_FORFEIT:
        places = [1] * len(sides)
    elif games and outcome is Outcome.PLAYED:
        _check_scores_are_games_won(sides, [games_won(games, lowest_wins)])
        places = _places_in_series(sides, games_won(games, lowest_wins))
    else:
        if games and outcome is Outcome.RETIRED:  # The last game may be unfinished.
            counts = [games_won(counted, lowest_wins) for counted in (games, games[:-1])]
            _check_scores_are_games_won(sides, counts)
        places = _places_when_cut_short(sides, games, lowest_wins)
    if outcome is Outcome.RETIRED and not games and scores != [None] * len(sides):
        if len(sides) > 2 or None in scores:
            raise Refusal(_("Give both sides' scores, or only the places."), field="sides")
        games = (tuple(side.score or 0 for side in sides),)
    is_scored = outcome is Outcome.PLAYED and not lowest_wins
    scores = games_won(games, lowest_wins) if is_scored else [None] * len(sides)
    return replace(
        result,
        sides=tuple(map(Side, (side.players for side in sides), places, scores)),
        games=games if outcome.was_played else (),
        rated=result.rated and outcome.was_played,
    )


def _check_scores_are_games_won(sides: Sequence[Side], counts: list[tuple[int, int]]) -> None:
    first, second = (side.score for side in sides)
    if not any(first in (None, won) and second in (None, lost) for won, lost in counts):
        raise Refusal(
            _("These games make the score %(first)s–%(second)s.")
            % {"first": counts[0][0], "second": counts[0][1]},
            field="games",
        )


def _places_in_series(sides: Sequence[Side], won: tuple[int, int]) -> list[int]:
    places = _places(_with_scores(sides, won), lowest_wins=False)
    if overturns(places, competition_ranks([-count for count in won])):
        raise Refusal(_("The games and the winner disagree."), field="games")
    return places


def _places_when_cut_short(sides: Sequence[Side], games: Games, lowest_wins: bool) -> list[int]:
    """Let whoever was ahead win, unless the places say otherwise."""
    if games:
        sides, lowest_wins = _with_scores(sides, games_won(games, lowest_wins)), False
    if all(side.place for side in sides) or all(side.score is not None for side in sides):
        places = _places(sides, lowest_wins)
        if places.count(1) == 1:
            return places
    raise Refusal(_("Say who won."), field="winner")


def _with_scores(sides: Sequence[Side], scores: Sequence[float]) -> list[Side]:
    return [replace(side, score=score) for side, score in zip(sides, scores, strict=True)]


def _checked_teams(sides: Sequence[Side]) -> list[tuple[Participant, ...]]:
    if sum(len(side.players) for side in sides) > MAX_PARTICIPANTS:
        raise Refusal(
            _("A match can have at most %(most)s players.") % {"most": MAX_PARTICIPANTS},
            field="sides",
        )
    seen: set[str] = set()
    teams = []
    for side in sides:
        team = tuple(
            Participant(tidy_name(p.name, field="sides"), p.weight, p.player_id)
            for p in side.players
        )
        if not team:
            raise Refusal(_("Every side needs a player."), field="sides")
        for player in team:
            key = name_key(player.name)
            if key in seen:
                raise Refusal(
                    _("%(player)s is in this match twice.") % {"player": player.name}, field="sides"
                )
            seen.add(key)
            if not 0 <= player.weight <= 1:
                message = _("The weight of %(player)s must be from 0 to 1.") % {
                    "player": player.name
                }
                raise Refusal(message, field="sides")
        if not any(player.weight for player in team):
            raise Refusal(_("A side needs a player whose weight is above 0."), field="sides")
        teams.append(team)
    return teams


def _places(sides: Sequence[Side], lowest_wins: bool) -> list[int]:
    scores = [side.score for side in sides if side.score is not None]
    places = [side.place for side in sides if side.place is not None]
    if not all(math.isfinite(score) and abs(score) <= MAX_SCORE for score in scores):
        raise Refusal(
            _("A score must be a number within ±%(most)s.") % {"most": MAX_SCORE}, field="sides"
        )
    if len(places) == len(sides):
        if min(places) < 1:
            raise Refusal(_("Places start at 1."), field="sides")
        return competition_ranks(places)
    ranks = places_by_score(sides, lowest_wins)
    if ranks and all(side.place in (None, rank) for side, rank in zip(sides, ranks, strict=True)):
        return ranks
    raise Refusal(_("Give every side a place, or every side a score."), field="sides")
