"""The rule for one fixture: who is in it, whether it can be played, and who comes out of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tournaments.formats.result_cards import Outcome, ResultCard
from tournaments.formats.slots import NOBODY, Occupant, Slot


class State(StrEnum):
    DRAFT = "draft"
    WAITING = "waiting"
    READY = "ready"
    FINISHED = "finished"
    BYE = "bye"
    # A second final that is not needed.
    SKIPPED = "skipped"


OPEN_STATES = (State.DRAFT, State.WAITING, State.READY)


class Departure(NamedTuple):
    """A withdrawal or disqualification: its turn among the others, and the stage then in play."""

    order: int
    stage: int
    disqualified: bool = False


Departures = Mapping[int, Departure]


@dataclass(frozen=True, slots=True)
class Progress:
    """Where a fixture stands. A finished one has a card: as entered, or awarded by a departure."""

    state: State
    sides: tuple[Occupant, ...]
    card: ResultCard | None = None
    is_awarded: bool = False

    @property
    def entered_card(self) -> ResultCard | None:
        return None if self.is_awarded else self.card

    @property
    def entrants(self) -> list[int]:
        return [side for side in self.sides if side]

    def in_place(self, place: int) -> Occupant:
        if self.state in OPEN_STATES:
            return None
        order = self.card.finishers if self.card else [s for s in self.sides if s != NOBODY]
        return order[place - 1] if place <= len(order) else NOBODY


def resolve(
    slot: Slot,
    seeded: Sequence[Occupant],
    earlier: Mapping[int, Progress],
    card: ResultCard | None,
    departures: Departures,
) -> Progress:
    """Derive a fixture from the stage's seeds, the fixtures that feed it, and its own result."""
    sides = tuple(
        earlier[feeder].in_place(place) if feeder else _at_seed(seeded, place)
        for feeder, place in slot.sources
    )
    return progress_between(slot, sides, earlier, card, departures)


def progress_between(
    slot: Slot,
    sides: tuple[Occupant, ...],
    earlier: Mapping[int, Progress],
    card: ResultCard | None,
    departures: Departures,
) -> Progress:
    """A result counts only while the entrants who played it are the sides."""
    if slot.draft:
        return Progress(State.DRAFT, sides)
    if slot.is_second_final and _settles_the_title(earlier[slot.sources[0].slot]):
        return Progress(State.SKIPPED, (NOBODY, NOBODY))
    if len(sides) - sides.count(NOBODY) < 2:
        return Progress(State.BYE, sides)
    if None in sides:
        return Progress(State.WAITING, sides)
    entrants = [side for side in sides if side]
    if card and set(card.entrants) == set(entrants):
        return Progress(State.FINISHED, sides, card.in_order(entrants))
    if sum(entrant not in departures for entrant in entrants) < 2:
        return Progress(State.FINISHED, sides, _awarded(entrants, departures), is_awarded=True)
    return Progress(State.READY, sides)


def _at_seed(seeded: Sequence[Occupant], number: int) -> Occupant:
    return seeded[number - 1] if number <= len(seeded) else NOBODY


def _settles_the_title(final: Progress) -> bool:
    """A final is played again only when its first side, unbeaten until then, has lost it."""
    if final.state in OPEN_STATES:
        return False
    return final.card is None or final.card.winner != final.sides[1]


def _awarded(entrants: list[int], departures: Departures) -> ResultCard:
    """A walkover for whoever stayed longest, so that no departure undoes an earlier one's."""
    order = sorted(entrants, key=lambda e: (1, -departures[e].order) if e in departures else (0, 0))
    places = tuple(order.index(entrant) + 1 for entrant in entrants)
    return ResultCard(tuple(entrants), places, outcome=Outcome.WALKOVER)
