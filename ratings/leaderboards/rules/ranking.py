"""Who stands where: a leaderboard as arrays, which is quick for any number of players."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.messages import Text, pgettext
from ratings.systems import RatingState, Shown, System
from ratings.systems.history import Floats, Integers
from ratings.systems.state import LAST_PLAYED, MATCHES

RANKED, PROVISIONAL, INACTIVE, RETIRED = STATUSES = ("ranked", "provisional", "inactive", "retired")
STATUS_LABELS = {
    RANKED: pgettext("a player's status", "Ranked"),
    PROVISIONAL: pgettext("a player's status", "Provisional"),
    INACTIVE: pgettext("a player's status", "Inactive"),
    RETIRED: pgettext("a player's status", "Retired"),
}


class Qualifying(NamedTuple):
    """What it takes to be ranked."""

    least_matches: int
    most_days_away: int
    retired: tuple[int, ...] = ()


class PlayerStanding(NamedTuple):
    player_id: int
    rank: int | None  # None for a player who is listed apart.
    rating: float
    mean: float
    deviation: float
    matches: int
    status: str

    @property
    def status_label(self) -> Text:
        return STATUS_LABELS[self.status]


def are_most_provisional(*, qualified: int, provisional: int) -> bool:
    """Tell whether all are ranked together, lest the few who played most lead, win or lose."""
    return provisional > qualified


def aged(system: System, state: RatingState, time: float) -> Floats:
    """Return the state's rows once time away has had its effect on those who have played."""
    has_played = state.players[:, MATCHES] > 0
    if has_played.all():
        return system.aged(state, time).players
    rows = state.players.copy()
    rows[has_played] = system.aged(RatingState(rows[has_played], state.shared), time).players
    return rows


@dataclass(frozen=True)
class PlayerRanking:
    """Methods name players by their rows, which are in the order of their ids."""

    system: System
    player_ids: Integers
    shown: Shown
    matches: Integers
    status: Integers  # Of STATUSES.

    @classmethod
    def of(
        cls,
        system: System,
        player_ids: Integers,
        state: RatingState,
        time: float,
        rules: Qualifying,
    ) -> "PlayerRanking":
        matches = state.players[:, MATCHES].astype(np.int64)
        is_provisional = matches < max(rules.least_matches, 1)
        is_away = time - state.players[:, LAST_PLAYED] > rules.most_days_away
        conditions = [np.isin(player_ids, rules.retired), is_away & (matches > 0), is_provisional]
        status = np.select(conditions, list(map(STATUSES.index, (RETIRED, INACTIVE, PROVISIONAL))))
        return cls(system, player_ids, system.shown(aged(system, state, time)), matches, status)

    @cached_property
    def everyone(self) -> Integers:
        """All players, best first. Equal ratings stay in the order in which they joined."""
        return np.argsort(-self.shown.rating, kind="stable")

    @cached_property
    def ranked_statuses(self) -> tuple[str, ...]:
        """The provisional are ranked while they are most, and the inactive while none qualifies."""
        counts = dict(zip(STATUSES, np.bincount(self.status, minlength=len(STATUSES)), strict=True))
        if not counts[RANKED]:
            return RANKED, PROVISIONAL, INACTIVE
        if are_most_provisional(qualified=counts[RANKED], provisional=counts[PROVISIONAL]):
            return RANKED, PROVISIONAL
        return (RANKED,)

    @cached_property
    def ranked(self) -> Integers:
        """Those who have a rank, best first."""
        return self.everyone[self._is_ranked[self.everyone]]

    @cached_property
    def listed(self) -> Integers:
        """The ranked, and then those who are listed apart."""
        return np.concatenate([self.ranked, self.everyone[~self._is_ranked[self.everyone]]])

    def rows_of(self, player_ids: ArrayLike) -> Integers:
        """Return the rows of those of these players who are on the board, best first."""
        rows = np.flatnonzero(np.isin(self.player_ids, player_ids))
        return rows[np.argsort(-self.shown.rating[rows], kind="stable")]

    def standings(
        self, rows: Sequence[int] | Integers, *, rank_all: bool = False
    ) -> list[PlayerStanding]:
        """Rank these rows, sharing a rank on equal ratings. `rank_all` ranks the unranked too."""
        field = np.sort(-(self.shown.rating if rank_all else self.shown.rating[self._is_ranked]))
        ranks = np.searchsorted(field, -self.shown.rating[rows]) + 1
        return [
            PlayerStanding(
                int(self.player_ids[row]),
                int(rank) if rank_all or self._is_ranked[row] else None,
                float(self.shown.rating[row]),
                float(self.shown.mean[row]),
                float(self.shown.deviation[row]),
                int(self.matches[row]),
                STATUSES[self.status[row]],
            )
            for row, rank in zip(rows, ranks, strict=True)
        ]

    def standing_of(self, player_id: int) -> PlayerStanding | None:
        return next(iter(self.standings(self.rows_of([player_id]))), None)

    @cached_property
    def _is_ranked(self) -> np.ndarray:
        return np.isin(self.status, [STATUSES.index(each) for each in self.ranked_statuses])
