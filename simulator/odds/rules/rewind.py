"""A tournament as it stood some results ago, for the chart of how its race has gone."""

from collections.abc import Sequence
from dataclasses import replace

from tournaments.formats.progress import FixtureState
from tournaments.formats.state import Facts, StageState, derive_stage

# A fixture, by its stage's number and its own.
FixtureKey = tuple[int, int]


def rewound(facts: Facts, later: Sequence[FixtureKey]) -> Facts:
    """Remove the later results, and the departures and Swiss rounds that followed them."""
    undone = set(later)
    played_on = {e for stage, slot in undone for e in facts.stages[stage - 1].cards[slot].entrants}
    departures = {e: left for e, left in facts.departures.items() if e not in played_on}
    stages: list[StageState] = []
    for number, whole in enumerate(facts.stages, start=1):
        cards = {slot: card for slot, card in whole.cards.items() if (number, slot) not in undone}
        stage = derive_stage(replace(whole, cards=cards), stages, departures)
        if whole.options.is_swiss:
            paired = _last_round_paired(stage)
            slots = [slot for slot in whole.slots if slot.round <= paired]
            stage = derive_stage(replace(stage.facts, slots=slots), stages, departures)
        stages.append(stage)
    return Facts([stage.facts for stage in stages], departures)


def _last_round_paired(stage: StageState) -> int:
    if None in stage.seeded:
        return 0
    unplayed = (
        slot.round for slot, fixture in stage.fixtures if fixture.state is FixtureState.READY
    )
    return min(unplayed, default=stage.published_rounds)
