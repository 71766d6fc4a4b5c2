"""The slots of a round robin, in one group or several."""

from collections.abc import Iterator, Sequence
from itertools import count

from tournaments.formats.seeding import snake
from tournaments.formats.slots import Slot, seed, seeds_by_group


def round_robin(field: int, *, groups: int, meetings: int) -> list[Slot]:
    games = [
        (round_number, group, pair)
        for group, seeds in enumerate(snake(range(1, field + 1), groups), start=1)
        for round_number, pairs in enumerate(_schedule(seeds, meetings), start=1)
        for pair in pairs
    ]
    games.sort(key=lambda game: game[0])
    return [
        Slot(number, round_number, (seed(first), seed(second)), group=group)
        for number, (round_number, group, (first, second)) in enumerate(games, start=1)
    ]


def slots_for_latecomer(slots: Sequence[Slot], newcomer: int, *, meetings: int) -> list[Slot]:
    """Further slots that put a new seed in the smallest group, on its members' free rounds."""
    group, members = min(seeds_by_group(slots).items(), key=lambda item: len(item[1]))
    busy = {(slot.round, source.place) for slot in slots for source in slot.sources}
    numbers = count(len(slots) + 1)
    added = []
    for meeting in range(meetings):
        for index, member in enumerate(members):
            free = next(r for r in count(1) if busy.isdisjoint({(r, member), (r, newcomer)}))
            busy |= {(free, member), (free, newcomer)}
            pair = (seed(member), seed(newcomer))
            sources = pair[::-1] if (index + meeting) % 2 else pair
            added.append(Slot(next(numbers), free, sources, group=group))
    return added


def _schedule(seeds: Sequence[int], meetings: int) -> list[list[tuple[int, int]]]:
    rounds = list(_berger_rounds(seeds))
    returns = [[(second, first) for first, second in pairs] for pairs in rounds]
    return rounds + returns * (meetings - 1)


def _berger_rounds(seeds: Sequence[int]) -> Iterator[list[tuple[int, int]]]:
    """Berger's tables, in which everyone takes the first side in half their games, or next to it.

    An odd number sit round a circle and play across it. The one left over rests, or in an even
    field plays the last seed.
    """
    circle = len(seeds) - 1 + len(seeds) % 2
    for index in range(circle):
        left_over = index * (circle + 1) // 2 % circle
        pairs = [
            (seeds[(left_over + step) % circle], seeds[(left_over - step) % circle])
            for step in range(1, circle // 2 + 1)
        ]
        if circle < len(seeds):
            pair = (seeds[left_over], seeds[-1])
            pairs.insert(0, (pair[1], pair[0]) if index % 2 else pair)
        yield pairs
