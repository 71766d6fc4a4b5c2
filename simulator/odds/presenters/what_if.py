"""The fixtures whose outcomes can be supposed, and what one of them is worth to an entrant."""

from collections.abc import Iterator
from typing import NamedTuple

from simulator.odds.presenters.odds import EntrantOdds, Odds
from simulator.odds.rules.pins import DRAW, OutcomePin, Supposed, outcomes, suppose, write_pins
from simulator.odds.services.odds import Forecaster, Reply
from simulator.odds.services.questions import OddsQuestion
from tournaments.formats.slots import Slot
from tournaments.models import Entrant
from tournaments.services.loading import LoadedTournament


class PinChoice(NamedTuple):
    """An outcome, and the pins that choosing it leads to. Choosing it again takes it off."""

    pin: OutcomePin
    label: str
    is_pinned: bool
    leads_to: str


class Open(NamedTuple):
    """A fixture that has a pin, or can take one."""

    stage: int
    slot: Slot
    winners: list[int]


class Stake(NamedTuple):
    """An entrant's odds after one outcome of their next match, once they are known."""

    label: str
    pins: str
    reply: Reply
    line: EntrantOdds | None


def open_fixtures(supposed: Supposed) -> Iterator[Open]:
    pinned = {(pin.stage, pin.slot) for pin in supposed.pins}
    for stage in supposed.state.stages:
        for slot, fixture in stage.fixtures:
            if winners := outcomes(stage, slot, fixture):
                yield Open(stage.number, slot, winners)
            elif (stage.number, slot.number) in pinned:
                yield Open(stage.number, slot, fixture.entrants)


def choices(loaded: LoadedTournament, fixture: Open, pins: list[OutcomePin]) -> list[PinChoice]:
    key = fixture.stage, fixture.slot.number
    others = [pin for pin in pins if (pin.stage, pin.slot) != key]
    return [
        PinChoice(
            pin,
            "Draw" if pin.winner == DRAW else loaded.entrants[pin.winner].name,
            pin in pins,
            write_pins(others if pin in pins else [*others, pin]),
        )
        for pin in (OutcomePin(*key, winner) for winner in fixture.winners)
    ]


def stakes(forecaster: Forecaster, entrant: Entrant) -> list[Stake]:
    """A heat has too many ways to lose, so only winning it is weighed."""
    playable = open_fixtures(suppose(forecaster.facts))
    if not (fixture := next((each for each in playable if entrant.number in each.winners), None)):
        return []
    rivals = [winner for winner in fixture.winners if winner not in (entrant.number, DRAW)]
    labels = {entrant.number: "With a win"}
    if DRAW in fixture.winners:
        labels[DRAW] = "With a draw"
    if len(rivals) == 1:
        labels[rivals[0]] = "With a loss"
    found = []
    for winner, label in labels.items():
        pins = [OutcomePin(fixture.stage, fixture.slot.number, winner)]
        reply = forecaster.ask(OddsQuestion.what_if(forecaster.key, pins))
        odds = Odds.of(forecaster.loaded, reply)
        line = odds.entrants.get(entrant.number) if odds else None
        found.append(Stake(label, write_pins(pins), reply, line))
    return found
