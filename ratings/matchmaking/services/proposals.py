"""Matches worth playing, comparisons and even teams, all by the system that forecasts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from urllib.parse import urlencode

import numpy as np

from core.messages import Text
from leagues.models import Discipline, Player
from ratings.leaderboards.rules.ranking import INACTIVE, RETIRED, STATUSES
from ratings.matchmaking.rules.balancer import Imbalance, balance, imbalance, is_outnumbered
from ratings.matchmaking.rules.pins import TeamPin
from ratings.matchmaking.rules.pool import Pool, Sides
from ratings.matchmaking.rules.quality import MatchQuality
from ratings.matchmaking.rules.reasons import CLOSENESS_LABELS, match_reason
from ratings.matchmaking.rules.shapes import SINGLES, MatchShape
from ratings.matchmaking.rules.stakes import stakes
from ratings.matchmaking.rules.suggestions import suggest
from ratings.matchmaking.services.last_met import last_met
from ratings.matchmaking.services.recent_play import recent_play
from ratings.snapshots.services.current import Ratings

# Every match among this many players is weighed.
SHORTLIST = 12
OPPONENTS_SHORTLIST = 24


@dataclass(frozen=True)
class Proposal:
    discipline: Discipline
    teams: list[list[Player]]
    verdict: MatchQuality
    reason: Text

    @property
    def sides(self) -> list[tuple[list[Player], float]]:
        return list(zip(self.teams, self.verdict.chances, strict=True))

    @property
    def query(self) -> str:
        """What fills these line-ups in on the pages that compare and record a match."""
        teams = zip(ascii_lowercase, self.teams, strict=False)
        names = [(letter, player.name) for letter, team in teams for player in team]
        return urlencode([*names, ("discipline", self.discipline.slug)])


@dataclass(frozen=True)
class LineupComparison:
    proposal: Proposal
    draw_chance: float
    stakes: list[tuple[Player, dict[str, float]]]  # Changes of rating, by outcome.
    is_outnumbered: bool

    @property
    def balancer_query(self) -> str:
        """What asks the balancer for two teams of the same players."""
        players = [player.pk for team in self.proposal.teams for player in team]
        query = {"teams": 2, "players": players, "discipline": self.proposal.discipline.slug}
        return urlencode(query, doseq=True)


@dataclass(frozen=True)
class Teams:
    proposals: list[Proposal]  # The most even first.
    imbalance: Imbalance | None


def pool_of(ratings: Ratings, player_ids: Sequence[int]) -> Pool:
    system = ratings.forecasting
    state = ratings.state(system, player_ids)
    pool = Pool.of(system, state, ratings.now, ratings.have_starts(player_ids))
    return pool._replace(alone=ratings.as_played(pool.alone))


def suggested_matches(ratings: Ratings, count: int) -> list[Proposal]:
    """Suggest matches of the usual shape among those who have played most recently."""
    recent = recent_play(ratings.discipline)
    return _proposals(ratings, recent.player_ids[:SHORTLIST], recent.shape, count)


def best_matches_for(ratings: Ratings, player: Player, count: int) -> list[Proposal]:
    shape = recent_play(ratings.discipline).shape
    size = OPPONENTS_SHORTLIST if shape == SINGLES else SHORTLIST - 1
    others = _nearest_in_skill(ratings, player, size)
    if not others:
        unrated = player.league.players.filter(is_retired=False, is_roster=player.is_roster)
        unrated = unrated.exclude(pk=player.pk)
        others = list(unrated.order_by("key").values_list("pk", flat=True)[:size])
    return _proposals(ratings, [player.pk, *others], shape, count, for_first=True)


def compare(ratings: Ratings, first: list[Player], second: list[Player]) -> LineupComparison:
    players = first + second
    ids, rows = [player.pk for player in players], tuple(range(len(players)))
    sides = rows[: len(first)], rows[len(first) :]
    pool = pool_of(ratings, ids)
    strengths = pool.strengths(sides)
    verdict = pool.verdict(sides)
    reason = match_reason(verdict.closeness, last_met(ratings.discipline, ids).in_words(sides))
    system = ratings.ranking
    state = ratings.state(system, ids)
    changes = stakes(system, state, len(first), ratings.now, has_draws=ratings.has_draws)
    return LineupComparison(
        Proposal(ratings.discipline, [first, second], verdict, reason),
        strengths.chances().draw,
        list(zip(players, changes, strict=True)),
        is_outnumbered(pool, sides, verdict),
    )


def even_teams(
    ratings: Ratings, players: Sequence[Player], teams: int, pins: Sequence[TeamPin]
) -> Teams:
    """Split players into even teams. `pins` name players by their places in `players`."""
    pool = pool_of(ratings, [player.pk for player in players])
    # With a fixed seed, a link that is passed round shows everyone the same teams.
    generator = np.random.default_rng(0)
    splits = balance(pool, teams, pins, generator)
    by_row = dict(enumerate(players))
    proposals = [
        Proposal(
            ratings.discipline,
            _named(one.teams, by_row),
            one.verdict,
            CLOSENESS_LABELS[one.verdict.closeness],
        )
        for one in splits
    ]
    return Teams(proposals, imbalance(pool, splits[0], pins, generator))


def _nearest_in_skill(ratings: Ratings, player: Player, count: int) -> list[int]:
    """Find the players nearest in skill. Inactive ones are a last resort, and retired ones none."""
    system = ratings.shown_by(ratings.forecasting.key)
    board = ratings.board(system)
    own = system.shown(ratings.state(system, [player.pk]).players).mean[0]
    is_other = board.player_ids != player.pk
    rows = np.flatnonzero(is_other & (board.status < STATUSES.index(INACTIVE)))
    if len(rows) < count // 2:
        rows = np.flatnonzero(is_other & (board.status != STATUSES.index(RETIRED)))
    if len(rows) > count:
        rows = rows[np.abs(board.shown.mean[rows] - own).argpartition(count)[:count]]
    return sorted(board.player_ids[rows].tolist())


def _proposals(
    ratings: Ratings, ids: list[int], shape: MatchShape, count: int, *, for_first: bool = False
) -> list[Proposal]:
    # Ratings that await a replay may still hold someone who has been merged away.
    found = Player.objects.in_bulk(ids)
    ids = [player_id for player_id in ids if player_id in found]
    if len(ids) < 2:
        return []
    if len(ids) < shape.seats:
        shape = MatchShape(len(ids), 1) if shape.is_table else SINGLES
    met = last_met(ratings.discipline, ids)
    best = suggest(pool_of(ratings, ids), met, shape, count, player=0 if for_first else None)
    by_row = {row: found[player_id] for row, player_id in enumerate(ids)}
    return [
        Proposal(ratings.discipline, _named(one.sides, by_row), one.verdict, one.reason)
        for one in best
    ]


def _named(sides: Sides, by_row: Mapping[int, Player]) -> list[list[Player]]:
    return [[by_row[row] for row in side] for side in sides]
