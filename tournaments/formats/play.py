"""Play a tournament out, from wherever it stands, with results that a function decides."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tournaments.formats.next_round import pair_round, round_slots
from tournaments.formats.progress import (
    FixtureProgress,
    FixtureState,
    resolve,
    with_leavers_passed_over,
)
from tournaments.formats.result_cards import ResultCard
from tournaments.formats.slots import Slot
from tournaments.formats.state import Facts, StageState, TournamentState, derive_stage

# Given the stage's number, the slot and its entrants, the result.
Decide = Callable[[int, Slot, Sequence[int]], ResultCard]


def play_out(facts: Facts, decide: Decide) -> TournamentState:
    """Play every fixture. Results already in count as they are, and drafts are dropped."""
    stages: list[StageState] = []
    for stage_facts in facts.stages:
        stage = derive_stage(replace(stage_facts, slots=[]), stages, facts.departures)
        stage = _play(stage, stage_facts.published, decide)
        while stage.has_rounds_to_pair:
            stage = _play(stage, round_slots(stage, pair_round(stage)), decide)
        stages.append(stage)
    return TournamentState(stages)


def _play(stage: StageState, slots: Sequence[Slot], decide: Decide) -> StageState:
    """Add these slots to the stage, and settle them all."""
    cards, progress = dict(stage.facts.cards), dict(stage.progress)
    for slot in slots:
        fixture = resolve(slot, stage.seeded, progress, cards.get(slot.number), stage.departures)
        if fixture.state is FixtureState.READY:
            cards[slot.number] = decide(stage.number, slot, fixture.entrants)
            fixture = FixtureProgress(FixtureState.FINISHED, fixture.sides, cards[slot.number])
            fixture = with_leavers_passed_over(slot, fixture, stage.departures)
        progress[slot.number] = fixture
    facts = replace(stage.facts, slots=[*stage.facts.slots, *slots], cards=cards)
    return replace(stage, facts=facts, progress=progress)
