"""How a higher app keeps its own facts in a league's archive."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from core.wording import counted
from tournaments.models import Discipline, League, Tournament
from tournaments.services.editing import Edit

Record = TypeVar("Record")


@dataclass(frozen=True)
class Contents:
    """A league's rows, in the order of its archive."""

    league: League
    disciplines: dict[str, Discipline]
    tournaments: Sequence[Tournament]
    match_ids: Sequence[int]

    @property
    def summary(self) -> str:
        players = counted(self.league.players.count(), "player")
        matches = counted(len(self.match_ids), "match", "matches")
        return f"{players}, {matches} and {counted(len(self.tournaments), 'tournament')}"


# Opens one short transaction on the league that is being written.
Step = Callable[[], AbstractContextManager[Edit]]


@dataclass(frozen=True)
class Section(Generic[Record]):
    """A list of dataclasses under `name`. Each is restored once the league's own rows are in."""

    name: str
    kind: type[Record]
    export: Callable[[Contents], Iterator[Record]]
    restore: Callable[[Record, Contents, Step], None]


# Higher apps add theirs in `ready()`.
SECTIONS: list[Section[Any]] = []
