"""Lay out every stage of a tournament for a field of entrants, and preview what that takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from core.errors import Refusal
from tournaments.formats.elimination import double_elimination, single_elimination
from tournaments.formats.heats import heats_needed, knockout_heats, points_heats
from tournaments.formats.options import (
    MAX_ENTRANTS,
    MAX_ROUND_ROBIN,
    Format,
    Options,
    check_sequence,
)
from tournaments.formats.progress import FixtureState
from tournaments.formats.round_robin import round_robin
from tournaments.formats.rounds import described
from tournaments.formats.seeding import (
    Closeness,
    closeness_in_bracket,
    closeness_in_groups,
    seed_qualifiers,
    snake,
)
from tournaments.formats.slots import Seat, Slot, seeds_by_group
from tournaments.formats.state import Facts, StageFacts, derive_stage

# A double round robin of the largest group fits.
MAX_FIXTURES = 16_384


@dataclass(frozen=True)
class StagePreview:
    options: Options
    entrants: int
    rounds: int
    matches: int
    byes: int
    group_sizes: tuple[int, ...]
    # A second final, which is in neither `rounds` nor `matches`.
    possible_extra_match: bool


def lay_out(stages: Sequence[Options], entrants: Sequence[int]) -> Facts:
    """The facts at the start, for entrants in seed order. Swiss slots come a round at a time."""
    check_sequence(stages)
    if not 2 <= len(entrants) <= MAX_ENTRANTS:
        raise Refusal(f"A tournament needs from 2 to {MAX_ENTRANTS:,} entrants.", field="entrants")
    return Facts(lay_out_after([_stage(stages[0], entrants)], stages[1:]))


def lay_out_after(earlier: Sequence[StageFacts], stages: Sequence[Options]) -> list[StageFacts]:
    """The earlier stages, and after them these, each for the qualifiers of the one before."""
    laid = list(earlier)
    for options in stages:
        laid.append(_stage(options, _qualifiers(laid[-1], options)))
    return laid


def preview(stages: Sequence[Options], field: int) -> list[StagePreview]:
    """What each stage takes for a field of this size, if nobody leaves."""
    return [_preview(stage) for stage in lay_out(stages, range(1, field + 1)).stages]


def check_room(options: Options, field: int) -> None:
    """Refuse a field that is too large for a stage."""
    fixtures = 0
    if options.format is Format.ROUND_ROBIN:
        if ceil(field / options.groups) > MAX_ROUND_ROBIN:
            message = f"A round robin holds at most {MAX_ROUND_ROBIN}. Split it into more groups."
            raise Refusal(message, field="groups")
        pairs = sum(size * (size - 1) // 2 for size in _group_sizes(options, field))
        fixtures = options.meetings * pairs
    elif options.format is Format.HEATS:
        fixtures = (options.rounds or 1) * heats_needed(field, options.heat_size)
    if fixtures > MAX_FIXTURES:
        message = f"That makes {fixtures:,} matches, and a stage holds at most {MAX_FIXTURES:,}."
        raise Refusal(message, field="options")


def _stage(options: Options, seats: Sequence[Seat]) -> StageFacts:
    if len(seats) < 2 * options.groups and options.format is Format.ROUND_ROBIN:
        message = f"{options.groups} groups need at least {2 * options.groups} entrants."
        raise Refusal(message, field="groups")
    check_room(options, len(seats))
    return StageFacts(options, seats, described(_slots(options, len(seats)), options))


def _slots(options: Options, field: int) -> list[Slot]:
    match options.format:
        case Format.SINGLE_ELIMINATION:
            return single_elimination(field, third_place=options.third_place)
        case Format.DOUBLE_ELIMINATION:
            return double_elimination(field, second_final=options.second_final)
        case Format.ROUND_ROBIN:
            return round_robin(field, groups=options.groups, meetings=options.meetings)
        case Format.HEATS if options.rounds:
            return points_heats(field, heat_size=options.heat_size, rounds=options.rounds)
        case Format.HEATS:
            return knockout_heats(field, heat_size=options.heat_size, through=options.through)
    return []


def _group_sizes(options: Options, field: int) -> tuple[int, ...]:
    return tuple(map(len, snake(range(field), options.groups)))


def _qualifiers(before: StageFacts, options: Options) -> Sequence[Seat]:
    sizes = [len(before.seats)]
    if before.options.groups > 1:
        sizes = [len(seeds) for seeds in seeds_by_group(before.slots).values()]
    going_on = [min(before.options.advance, size) for size in sizes]
    return seed_qualifiers(going_on, _closeness(options, sum(going_on)))


def _closeness(options: Options, field: int) -> Closeness:
    if options.format.is_elimination:
        return closeness_in_bracket(field)
    if options.format is Format.HEATS:
        return closeness_in_groups(field, heats_needed(field, options.heat_size))
    return closeness_in_groups(field, options.groups)


def _preview(stage: StageFacts) -> StagePreview:
    options, field = stage.options, len(stage.seats)
    sizes = _group_sizes(options, field)
    if options.format.is_swiss:
        rounds = stage.swiss_rounds
        pairs, odd = divmod(field, 2)
        return StagePreview(options, field, rounds, rounds * pairs, rounds * odd, sizes, False)
    fixtures = derive_stage(replace(stage, seats=range(1, field + 1)), [], {}).fixtures
    # The round in which a fixture can be played at the earliest. A bye takes no time.
    earliest = {0: 0}
    matches = byes = 0
    for slot, progress in fixtures:
        played = progress.state is not FixtureState.BYE and not slot.is_second_final
        after = max(earliest[source.slot] for source in slot.sources)
        earliest[slot.number] = after + played if options.format.is_elimination else slot.round
        matches += played
        byes += progress.state is FixtureState.BYE and not any(
            source.slot for source in slot.sources
        )
    extra = stage.slots[-1].is_second_final
    return StagePreview(options, field, max(earliest.values()), matches, byes, sizes, extra)
