"""Seeded random days at a tournament, on stored state.

Each shape is played at a few sizes. `TILTYARD_TRIAL_SCALE=13` plays it at every size from 2 to 40.
"""

import os
import random

import pytest

from leagues.services.editing import edit_league
from tests.support.tournament_day import Day
from tests.tournaments.formats.chance import SHAPES, SIZES, out_on_one_loss, plan

SCALE = int(os.environ.get("TILTYARD_TRIAL_SCALE", "1"))
STRIDE = max(len(SIZES) // (3 * SCALE), 1)
DAYS = [(shape, size) for n, shape in enumerate(SHAPES) for size in SIZES[n % STRIDE :: STRIDE]]


@pytest.mark.parametrize(("shape", "size"), DAYS)
def test_after_any_day_what_is_stored_equals_a_fresh_derivation(cup, league, command, shape, size):
    formats, options = plan(shape, size)
    if shape == "round robin":
        options = {"groups": max(size // 4, 1)}
    event = cup(size, *formats, **options)
    with edit_league(league):
        Day(event, random.Random(f"{shape} {size}")).run(mishaps=6, expected_results=size)
    event.check()
    assert all(event.places.values())
    assert not out_on_one_loss(event.loaded.state.stages[-1])
    assert "equal" in command("verify", "club")
