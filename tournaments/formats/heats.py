"""The slots of free-for-all heats: knock-out down to a final, or a set number of rounds."""

from collections import Counter
from math import ceil

from tournaments.formats.seeding import closeness_in_groups, seed_qualifiers, snake
from tournaments.formats.slots import Slot, Source, seed


def heats_needed(field: int, heat_size: int) -> int:
    return ceil(field / heat_size)


def knockout_heats(field: int, *, heat_size: int, through: int) -> list[Slot]:
    """The best of each heat go through, until one heat holds all who are left."""
    slots: list[Slot] = []
    line = [seed(number) for number in range(1, field + 1)]
    round_number = 1
    while len(line) > heat_size:
        heats = snake(line, heats_needed(len(line), heat_size))
        # Even a short heat puts someone out, or it would be played for nothing.
        going_on = [min(through, len(heat) - 1) for heat in heats]
        closeness = closeness_in_groups(sum(going_on), heats_needed(sum(going_on), heat_size))
        line = [Source(len(slots) + q.group, q.place) for q in seed_qualifiers(going_on, closeness)]
        for heat, places in zip(heats, going_on, strict=True):
            slots.append(Slot(len(slots) + 1, round_number, tuple(heat), through=places))
        round_number += 1
    return [*slots, Slot(len(slots) + 1, round_number, tuple(line))]


def points_heats(field: int, *, heat_size: int, rounds: int) -> list[Slot]:
    """Everyone plays every round. Each heat has one of each tier of seeds, in changing company."""
    count = heats_needed(field, heat_size)
    first_round = snake(range(1, field + 1), count)
    offsets_used: Counter[tuple[int, int, int]] = Counter()
    slots: list[Slot] = []
    for round_number in range(1, rounds + 1):
        shifts = _fresh_shifts(ceil(field / count), count, round_number - 1, offsets_used)
        heats: list[list[Source]] = [[] for _ in range(count)]
        for heat, seeds in enumerate(first_round):
            for shift, number in zip(shifts, seeds, strict=False):
                heats[(heat + shift) % count].append(seed(number))
        for sources in heats:
            slots.append(Slot(len(slots) + 1, round_number, tuple(sorted(sources))))
    return slots


def _fresh_shifts(
    tiers: int, heats: int, turn: int, offsets_used: Counter[tuple[int, int, int]]
) -> list[int]:
    """How many heats each tier moves along. Two tiers meet the same faces at the same offset.

    Each tier tries a stride of its own first, which never repeats in a prime number of heats.
    """
    shifts: list[int] = []
    for tier in range(tiers):
        choices = {
            shift: [(tier, other, (shift - theirs) % heats) for other, theirs in enumerate(shifts)]
            for shift in range(tier * turn, tier * turn + heats)
        }
        repeats = {shift: sum(offsets_used[o] for o in choices[shift]) for shift in choices}
        shifts.append(min(repeats, key=repeats.__getitem__))
        offsets_used.update(choices[shifts[-1]])
    return shifts
