"""The numbers that people call matches by: from 1 through every stage, with none for a bye."""

from collections.abc import Mapping, Sequence

from tournaments.formats.state import StageFacts, StageState

# For each stage by its number, each slot's match number by the slot's own.
MatchNumbers = Mapping[int, Mapping[int, int]]


def match_numbers(stages: Sequence[StageState], kept: MatchNumbers | None = None) -> MatchNumbers:
    """Number every match but the `kept`. One that is added later takes the next free number."""
    kept = kept or {}
    taken = {number for own in kept.values() for number in own.values()}
    numbers, last = {}, 0
    for stage in stages:
        numbers[stage.number] = own = dict(kept.get(stage.number, {}))
        last = max([last, *own.values()])
        for slot in _matches(stage.facts):
            if slot not in own:
                last += 1
                while last in taken:
                    last += 1
                own[slot] = last
        if stage.has_rounds_to_pair:
            rounds_left = stage.facts.swiss_rounds - stage.published_rounds
            last += rounds_left * (len(stage.seeded) // 2)
    return numbers


def numbers_to_keep(
    before: Sequence[StageFacts], numbers: MatchNumbers, after: Sequence[StageState]
) -> MatchNumbers:
    """Keep the numbers of a stage that has begun and is not redrawn, since slips may show them."""
    kept = {}
    for old, new in zip(before, after, strict=False):
        slots = zip(old.published, new.facts.published, strict=False)
        if new.entrants and all(was.sources == now.sources for was, now in slots):
            lasting = set(_matches(old)) & set(_matches(new.facts))
            kept[new.number] = {slot: numbers[new.number][slot] for slot in lasting}
    return kept


def _matches(stage: StageFacts) -> list[int]:
    """List the published slots that are no byes in the draw, whatever their results."""
    filled = {0: len(stage.seats)}
    for slot in stage.published:
        filled[slot.number] = sum(place <= filled[feeder] for feeder, place in slot.sources)
    return [number for number, sides in filled.items() if number and sides > 1]
