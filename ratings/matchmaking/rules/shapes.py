"""The shapes of match that can be arranged: singles, doubles and tables of N."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from core.messages import gettext as _
from ratings.matchmaking.rules.pool import Sides

LARGEST_TABLE = 8


class MatchShape(NamedTuple):
    sides: int
    team_size: int

    @property
    def seats(self) -> int:
        return self.sides * self.team_size

    @property
    def is_table(self) -> bool:
        return self.sides > 2

    @property
    def fewest_players(self) -> int:
        """A table can be played one short, so that eleven people make tables of 4, 4 and 3."""
        return self.seats - 1 if self.is_table else self.seats

    def court_sizes(self, players: int, courts: int) -> list[int]:
        """Return how many play on each court that is used, seating as many as possible."""
        used = min(courts, players // self.fewest_players, -(-players // self.seats))
        seated = min(players, used * self.seats)
        return [len(range(court, seated, used)) for court in range(used)]

    def matches_among(self, players: Sequence[int]) -> Iterator[Sides]:
        for group in combinations(players, self.seats):
            if self.team_size == 1:
                yield tuple((player,) for player in group)
                continue
            for partners in combinations(group[1:], self.team_size - 1):
                yield (group[0], *partners), tuple(p for p in group[1:] if p not in partners)


SINGLES = MatchShape(2, 1)
DOUBLES = MatchShape(2, 2)
TABLE_SIZES = range(3, LARGEST_TABLE + 1)
# The keys are codes, which databases, archives and forms hold.
SHAPES = {"Singles": SINGLES, "Doubles": DOUBLES} | {
    f"Tables of {sides}": MatchShape(sides, 1) for sides in TABLE_SIZES
}
SHAPE_LABELS = {"Singles": _("Singles"), "Doubles": _("Doubles")} | {
    f"Tables of {sides}": _("Tables of %(players)s") % {"players": sides} for sides in TABLE_SIZES
}
