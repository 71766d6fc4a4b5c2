"""Seeded random days at a tournament of every shape and size, in memory."""

import random
from dataclasses import replace

import pytest

from tests.tournaments.formats.chance import SHAPES, SIZES, any_result, out_on_one_loss, plan
from tests.tournaments.formats.driver import Event
from tournaments.formats.changes import with_round
from tournaments.formats.next_round import pair_round, round_slots
from tournaments.formats.progress import Departure, FixtureState
from tournaments.formats.result_cards import score

MISHAPS = 4


def enter(rng, stage, slot, progress):
    sides = progress.entrants
    stage.facts.cards[slot.number] = score(slot, sides, any_result(rng, slot, sides))


def in_state(state, wanted):
    return [(stage, s, p) for stage in state.stages for s, p in stage.fixtures if p.state is wanted]


def play_on(event, state, rng):
    """Play most of what is ready, or else pair a round."""
    ready, stage = in_state(state, FixtureState.READY), state.current
    for fixture in rng.sample(ready, len(ready) - len(ready) // 8):
        enter(rng, *fixture)
    if not ready and stage.has_rounds_to_pair:
        event.facts = with_round(event.facts, stage, round_slots(stage, pair_round(stage)))


def mishap(event, state, rng):
    """A correction, or else someone leaves."""
    finished, departures = in_state(state, FixtureState.FINISHED), event.facts.departures
    if finished and rng.random() < 0.7:
        enter(rng, *rng.choice(finished))
        return
    entrant = rng.choice(state.stages[0].entrants)
    reached = max(stage.number for stage in state.stages if entrant in stage.seeded)
    left = Departure(len(departures), reached, disqualified=rng.random() < 0.3)
    event.facts = replace(event.facts, departures={entrant: left, **departures})


@pytest.mark.parametrize("shape", SHAPES)
def test_any_day_ends_with_a_place_for_everyone(shape):
    for size in SIZES:
        rng = random.Random(f"{shape} {size}")
        formats, options = plan(shape, size)
        event, mishaps = Event(size, *formats, **options), MISHAPS
        for _ in range(200):
            state = event.state
            if mishaps and (state.finished or rng.random() < 0.3):
                mishap(event, state, rng)
                mishaps -= 1
            elif state.finished:
                break
            else:
                play_on(event, state, rng)
        assert state.finished, size
        assert sorted(row.entrant for row in state.places) == [*range(1, size + 1)], size
        assert not out_on_one_loss(state.stages[-1]), size
