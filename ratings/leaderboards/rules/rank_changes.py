"""How one leaderboard would differ from another of the same players."""

from dataclasses import dataclass

from ratings.leaderboards.rules.ranking import PlayerRanking

ROWS_KEPT = 50


@dataclass(frozen=True)
class RankChange:
    player_id: int
    old_rank: int
    new_rank: int
    old_rating: float
    new_rating: float

    @property
    def climb(self) -> int:
        return self.old_rank - self.new_rank


@dataclass(frozen=True)
class Preview:
    ranked: int
    moved: int
    top: list[RankChange]


def preview(old: PlayerRanking, new: PlayerRanking) -> Preview:
    # Who qualifies depends on matches played, so both boards rank the same players.
    rows = new.ranked
    moves = [
        RankChange(now.player_id, was.rank or 0, now.rank or 0, was.rating, now.rating)
        for was, now in zip(old.standings(rows), new.standings(rows), strict=True)
    ]
    return Preview(len(moves), sum(move.climb != 0 for move in moves), moves[:ROWS_KEPT])
