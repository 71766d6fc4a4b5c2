"""What a player's curve says: their ratings over time, their record and their streaks."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ratings.snapshots.rules.curves import Entries, PlayerOutcome
from ratings.systems import RatingState, Shown, System
from ratings.systems.state import LAST_PLAYED

FORM_LENGTH = 5


class Record(NamedTuple):
    wins: int
    draws: int
    losses: int

    @property
    def played(self) -> int:
        return sum(self)


class Streak(NamedTuple):
    outcome: PlayerOutcome
    length: int


class Finish(NamedTuple):
    """How a match ended for a player. `place` is given where there were more than two sides."""

    outcome: PlayerOutcome
    place: int | None


@dataclass(frozen=True)
class Career:
    """A run of a player's entries. The first is only the state that the rest began from."""

    system: System
    entries: Entries

    def until(self, time: float) -> "Career":
        count = max(1, int(np.searchsorted(self.entries["time"], time)))
        return Career(self.system, self.entries[:count])

    def latest(self, count: int) -> "Career":
        return Career(self.system, self.entries[-count:])

    def since(self, time: float) -> "Career":
        """Keep the entries from `time` on, after the fresh start of a season that begins then."""
        times, is_step = self.entries["time"], self.entries["outcome"] == PlayerOutcome.NO_MATCH
        earlier = np.count_nonzero((times < time) | ((times == time) & is_step))
        return Career(self.system, self.entries[max(earlier - 1, 0) :])

    @cached_property
    def played(self) -> Entries:
        later = self.entries[1:]
        return later[later["outcome"] >= PlayerOutcome.LOSS]

    @cached_property
    def record(self) -> Record:
        counts = np.bincount(self.played["outcome"], minlength=len(PlayerOutcome)).tolist()
        return Record(
            counts[PlayerOutcome.WIN], counts[PlayerOutcome.DRAW], counts[PlayerOutcome.LOSS]
        )

    @cached_property
    def streaks(self) -> list[Streak]:
        """Each run of like outcomes, oldest first."""
        outcomes = self.played["outcome"]
        firsts = np.flatnonzero(np.diff(outcomes, prepend=PlayerOutcome.NO_MATCH))
        lengths = np.diff(firsts, append=len(outcomes)).tolist()
        return list(map(Streak, map(PlayerOutcome, outcomes[firsts].tolist()), lengths))

    @property
    def most_wins_in_a_row(self) -> int:
        return max(
            (run.length for run in self.streaks if run.outcome == PlayerOutcome.WIN), default=0
        )

    @property
    def form(self) -> list[Finish]:
        """The latest finishes, oldest first."""
        latest = self.played[-FORM_LENGTH:]
        places = np.where(np.isnan(latest["chance"]), latest["place"], 0).tolist()
        outcomes = map(PlayerOutcome, latest["outcome"].tolist())
        return [Finish(o, place or None) for o, place in zip(outcomes, places, strict=True)]

    @cached_property
    def shown(self) -> Shown:
        return self.system.shown(self.entries["row"].astype(np.float64))

    def changes(self) -> dict[int, tuple[float, float]]:
        """Map each match's id to the rating after it, and the change that it made."""
        rating = self.shown.rating
        is_match = self.entries["outcome"][1:] != PlayerOutcome.NO_MATCH
        moves = zip(rating[1:][is_match].tolist(), np.diff(rating)[is_match].tolist(), strict=True)
        return dict(zip(self.entries["match"][1:][is_match].tolist(), moves, strict=True))


def state_before(pairs: Entries) -> RatingState:
    """Return the state that a match began from, given each player's entries before it and of it."""
    before, own = pairs[:, 0], pairs[0, 1]
    rows = before["row"].astype(np.float64)
    # Single precision can round the time of a player's previous match to after this one.
    rows[:, LAST_PLAYED] = np.minimum(rows[:, LAST_PLAYED], own["time"])
    return RatingState(rows, own["shared"].astype(np.float64))
