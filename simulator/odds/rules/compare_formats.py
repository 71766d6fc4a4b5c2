"""How the formats would treat one field: the work that each takes, and how fair it is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from core.errors import Refusal
from simulator.odds.rules.forecast import THOROUGH, forecast
from simulator.odds.rules.match_model import RatedField
from simulator.odds.rules.sample import Progress, no_progress
from tournaments.formats.layout import lay_out, preview
from tournaments.formats.options import Format, Options
from tournaments.formats.state import StageFacts

GROUP_SIZE = 4


class FormatComparison(NamedTuple):
    """`favourite` is the title chance of the entrant with the highest rating."""

    label: str
    matches: int
    rounds: int
    fewest_matches: int
    favourite: float
    margin: float
    is_chosen: bool


def strongest(field: RatedField) -> int:
    return field.entrants[int(np.argmax(field.strengths.mean))]


def compare(
    field: RatedField, chosen: Sequence[Options], progress: Progress = no_progress
) -> Iterator[FormatComparison]:
    """The chosen stages first, then the usual formats that fit. The field is in seed order."""
    size = len(field.entrants)
    others = [stages for stages in _usual_formats(size) if stages != list(chosen)]
    for stages in [chosen, *others]:
        try:
            facts, previews = lay_out(stages, field.entrants), preview(stages, size)
        except Refusal:
            continue
        # All are sampled alike, so that doubt about skills weighs the same in each.
        matches = sum(stage.matches for stage in previews)
        odds = forecast(facts, field, runs=THOROUGH.runs_for(matches), progress=progress)
        favourite = odds.outlooks[strongest(field)].title.value
        yield FormatComparison(
            label=" → ".join(map(_label, stages)),
            matches=matches,
            rounds=sum(stage.rounds for stage in previews),
            fewest_matches=_fewest_matches(facts.stages[0]),
            favourite=favourite,
            margin=odds.margin(favourite),
            is_chosen=stages is chosen,
        )


def _usual_formats(size: int) -> Iterator[list[Options]]:
    knockout = Options(Format.SINGLE_ELIMINATION)
    yield [knockout]
    yield [Options(Format.DOUBLE_ELIMINATION)]
    if size >= 2 * GROUP_SIZE - 2:
        yield [Options(Format.SWISS)]
        yield [Options(Format.ROUND_ROBIN, groups=max(size // GROUP_SIZE, 2)), knockout]
    yield [Options(Format.ROUND_ROBIN)]


def _label(options: Options) -> str:
    parts = [f"{options.groups} groups" if options.groups > 1 else options.format.label]
    if options.best_of > 1:
        parts.append(f"best of {options.best_of}")
    if options.third_place:
        parts.append("with a third-place match")
    return ", ".join(parts)


def _fewest_matches(stage: StageFacts) -> int:
    options, size = stage.options, len(stage.seats)
    if options.format.is_swiss:
        return stage.swiss_rounds - (ceil(stage.swiss_rounds / size) if size % 2 else 0)
    if options.format is Format.DOUBLE_ELIMINATION:
        return 2
    appearances = Counter(
        source.place
        for slot in stage.slots
        for source in slot.sources
        if not source.slot and len(slot.sources) > 1
    )
    return max(min(appearances[seed] for seed in range(1, size + 1)), 1)
