"""The interfaces that rating systems share: forecasting, and showing ratings."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from core.messages import Text
from core.messages import gettext as _
from ratings.systems.history import Floats, Game, History, RatedSide
from ratings.systems.parameters import Parameters, parameter
from ratings.systems.state import Advantages, RatingState, Shown, Start, Trace
from ratings.systems.strengths import SIDE_COLUMNS, Curve, Strengths


class SystemOption(NamedTuple):
    """An option, for explanations: `off` holds the parameter values that switch it off."""

    label: Text
    sentence: Text
    off: dict[str, float]


@dataclass(frozen=True)
class Predictor(Parameters, ABC):
    """Learns from matches, and forecasts others. What it has learned is in a `RatingState`."""

    label: ClassVar[Text]
    columns: ClassVar[int]
    # Whether a side is as strong as its players' sum, or as their mean.
    sums_players: ClassVar[bool] = False

    def start(self, starts: Sequence[Start]) -> RatingState:
        """Return the state of players who have yet to play."""
        distinct = {start: at for at, start in enumerate(set(starts))}
        rows = np.array([self._first_row(start) for start in distinct], np.float64)
        chosen = np.fromiter(map(distinct.__getitem__, starts), np.int64)
        return RatingState(rows.reshape(-1, self.columns)[chosen], self._first_shared())

    def newcomers(self, count: int) -> RatingState:
        one = self.start([Start()])
        return one._replace(players=one.players.repeat(count, axis=0))

    def rate(self, state: RatingState, history: History, *, keep_rows: bool = True) -> Trace:
        """Advance `state`, in place, over one match or a million.

        Without `keep_rows`, the trace holds only the sides.
        """
        self.check(history)
        participants, matches = (len(history.player), history.matches) if keep_rows else (0, 0)
        trace = Trace(
            after=np.empty((participants, self.traced_columns)),
            shared=np.empty((matches, self.traced_shared)),
            sides=np.zeros((len(history.place), SIDE_COLUMNS)),
        )
        self._check_fit(state, history)
        self._rate(state, history, trace)
        return trace

    @property
    def traced_columns(self) -> int:
        """How many of a row's first columns a trace keeps."""
        return self.columns

    @property
    def traced_shared(self) -> int:
        """How many of the first shared values a trace keeps."""
        return len(self._first_shared())

    def advantages(self, shared: Floats) -> Advantages:
        """Return what home ground and numbers are worth, given the shared values of a trace."""
        return Advantages()

    def check(self, history: History) -> None:
        """Refuse results that these parameters rule out."""
        return

    def forecasts(self, history: History, trace: Trace) -> Floats:
        """Return the first side's chances to win and to draw: a row a match, NaN past two sides."""
        first = history.first_side[:-1]
        chances = np.column_stack(Strengths(trace.sides, self.curve).between(first, first + 1))
        chances[history.side_counts > 2] = np.nan
        return chances

    def strengths(
        self,
        state: RatingState,
        lineups: Sequence[RatedSide],
        time: float,
        *,
        at_home: bool = False,
    ) -> Strengths:
        """Return how strong some line-ups are at `time`. They may have players in common."""
        return self._look_ahead(state, History.of([Game(lineups, time, at_home)]))[1]

    def aged(self, state: RatingState, time: float) -> RatingState:
        """Copy a state for showing, with the effect of time away. Never rate on from it."""
        return self._look_ahead(state, History.of_everyone(len(state.players), time))[0]

    def softened(self, state: RatingState, starts: Sequence[Start], keep: float) -> RatingState:
        """Start a new season, keeping from all (1) to nothing (0) of what was earned."""
        if keep == 1:
            return state.copy()
        fresh = self.start(starts)
        if keep == 0:
            return fresh
        players, earned = state.players.copy(), self._earned_columns()
        players[:, earned] += (1 - keep) * (fresh.players[:, earned] - players[:, earned])
        return RatingState(players, state.shared.copy())

    @property
    @abstractmethod
    def curve(self) -> Curve: ...

    @abstractmethod
    def _first_row(self, start: Start) -> list[float]: ...

    def _first_shared(self) -> Floats:
        return np.empty(0)

    @abstractmethod
    def _earned_columns(self) -> list[int]:
        """Return the columns that a softened season draws back towards their start."""

    @abstractmethod
    def _assess(self, state: RatingState, history: History, sides: Floats) -> None:
        """Bring the players of a single match up to its time, and fill in its sides."""

    @abstractmethod
    def _rate(self, state: RatingState, history: History, trace: Trace) -> None: ...

    def _look_ahead(self, state: RatingState, history: History) -> tuple[RatingState, Strengths]:
        state, sides = state.copy(), np.zeros((len(history.place), SIDE_COLUMNS))
        self._check_fit(state, history)
        self._assess(state, history, sides)
        return state, Strengths(sides, self.curve)

    def _check_fit(self, state: RatingState, history: History) -> None:
        # Compiled code checks no bounds.
        rows, columns = state.players.shape
        if columns != self.columns or len(state.shared) != len(self._first_shared()):
            raise ValueError(f"This is not a state of {self.label}.")
        if len(history.player) and not 0 <= history.player.min() <= history.player.max() < rows:
            raise IndexError("The history names a player who is not in the state.")


@dataclass(frozen=True)
class System(Predictor):
    """A rating system: a predictor that also gives each player a rating, and so can rank."""

    decimals: ClassVar[int] = 0
    has_uncertainty: ClassVar[bool] = True
    options: ClassVar[tuple[SystemOption, ...]] = ()

    @abstractmethod
    def shown(self, rows: Floats) -> Shown:
        """Return the ratings in some rows of a state or a trace."""


def draw_rate() -> float:
    """Declare the field of a system that predicts a score, and has no model of draws."""
    return parameter(
        0.0,
        _("Draw rate"),
        _("How often two even sides draw. It shapes forecasts, and moves no rating."),
        (0, 0.5),
    )


def score_spread(default: float) -> float:
    """Declare the field of a system that reads scores."""
    return parameter(
        default,
        _("Usual winning margin"),
        _("Margins are measured against this. Tuning reads it from your results."),
        (1e-6, 1e10),
    )
