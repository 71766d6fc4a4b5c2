"""What the import of a tournament tells its organiser: whatever did not carry over, and why."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from tournaments.formats.scoring import Scoring
from tournaments.formats.state import TournamentState

MAX_LISTED = 200


@dataclass
class Notes:
    """Causes, each with the numbers of the records that it is about. Equal ones make one note."""

    noun: str
    plural: str
    _numbers: dict[str, set[int]] = field(default_factory=dict)

    def add(self, cause: str, *numbers: int) -> None:
        if numbers:
            self._numbers.setdefault(cause, set()).update(numbers)

    def sentences(self) -> list[str]:
        """As in "Lines 4, 7: the cause."."""
        sentences = [
            f"{self.noun if len(numbers) == 1 else self.plural} {_runs(numbers)}: {cause}"
            for cause, numbers in self._numbers.items()
        ]
        more = len(sentences) - MAX_LISTED
        return sentences[:MAX_LISTED] + [f"And {more:,} more notes."] * (more > 0)


def listed(items: Sequence[str], separator: str = ", ") -> str:
    more = len(items) - MAX_LISTED
    return separator.join(items[:MAX_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def names_listed(names: Iterable[str]) -> str:
    """Parted by semicolons, since chess programs write a comma inside each name."""
    return listed(list(names), "; ")


def tie_breaks_in_words(scoring: Scoring) -> str:
    return ", ".join(tie_break.label for tie_break in scoring.tie_breaks) or "none"


def places_that_differ(
    state: TournamentState, names: Sequence[str], ranks: Mapping[int, int]
) -> list[str]:
    """`ranks` are the places that the file gives, by entrant."""
    moved = [
        f"{names[row.entrant - 1]} has place {row.place}, not {ranks[row.entrant]}"
        for row in state.places
        if ranks.get(row.entrant, row.place) != row.place
    ]
    lead = "Places follow from the results and the tie-breaks, and these differ from the file’s"
    return [f"{lead}: {names_listed(moved)}."] if moved else []


def _runs(numbers: Collection[int]) -> str:
    runs = []
    for _, pairs in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        runs += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else list(map(str, run))
    return listed(runs)
