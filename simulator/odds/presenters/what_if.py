"""The fixtures whose outcomes can be supposed, and what one of them is worth to an entrant."""

from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from simulator.odds.presenters.odds import EntrantOdds, Odds
from simulator.odds.rules.what_if import DRAW, OutcomePin, WhatIf, outcomes, write_pins
from simulator.odds.services.forecaster import Forecaster, Reply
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


class OpenFixture(NamedTuple):
    """A fixture that has a pin, or can take one."""

    stage: int
    slot: Slot
    winners: list[int]


class Stake(NamedTuple):
    """An entrant's odds after one outcome of their next match, once they are known."""

    label: str
    query: str  # Of the what-if page with this outcome pinned.
    reply: Reply
    line: EntrantOdds | None


def open_fixtures(pinned: WhatIf) -> Iterator[OpenFixture]:
    has_pin = {(pin.stage, pin.slot) for pin in pinned.pins}
    for stage in pinned.state.stages:
        for slot, fixture in stage.fixtures:
            if winners := outcomes(stage, slot, fixture):
                yield OpenFixture(stage.number, slot, winners)
            elif (stage.number, slot.number) in has_pin:
                yield OpenFixture(stage.number, slot, fixture.entrants)


def choices(
    loaded: LoadedTournament, fixture: OpenFixture, pins: list[OutcomePin], *, has_draws: bool
) -> list[PinChoice]:
    key = fixture.stage, fixture.slot.number
    others = [pin for pin in pins if (pin.stage, pin.slot) != key]
    return [
        PinChoice(
            pin,
            pgettext("level result", "Draw")
            if pin.winner == DRAW
            else loaded.entrants[pin.winner].name,
            pin in pins,
            write_pins(others if pin in pins else [*others, pin]),
        )
        for pin in (OutcomePin(*key, winner) for winner in fixture.winners)
        if has_draws or pin.winner != DRAW or pin in pins
    ]


def stakes(
    forecaster: Forecaster,
    entrant: Entrant,
    ask: Callable[[Forecaster, list[OddsQuestion]], list[Reply]],
) -> list[Stake]:
    """Return an entrant's odds after each outcome of their next match.

    A heat has too many ways to lose, so only winning it is weighed.
    """
    playable = open_fixtures(WhatIf(forecaster.loaded.state, []))
    if not (fixture := next((each for each in playable if entrant.number in each.winners), None)):
        return []
    rivals = [winner for winner in fixture.winners if winner not in (entrant.number, DRAW)]
    labels = {entrant.number: _("With a win")}
    if DRAW in fixture.winners and forecaster.ratings.has_draws:
        labels[DRAW] = _("With a draw")
    if len(rivals) == 1:
        labels[rivals[0]] = _("With a loss")
    supposed = [[OutcomePin(fixture.stage, fixture.slot.number, winner)] for winner in labels]
    replies = ask(forecaster, [forecaster.what_if(pins) for pins in supposed])
    found = []
    for label, pins, reply in zip(labels.values(), supposed, replies, strict=True):
        odds = Odds.of(forecaster.loaded, reply)
        line = odds.entrants.get(entrant.number) if odds else None
        query = {"pins": write_pins(pins), "follow": entrant.number, "system": forecaster.key}
        given = {name: value for name, value in query.items() if value}
        found.append(Stake(label, urlencode(given), reply, line))
    return found
