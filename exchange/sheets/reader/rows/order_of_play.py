"""Puts the matches of one day in order, by the names of their rounds and by their numbers."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from exchange.sheets.reader.cells.rounds import Rank, round_ranks
from exchange.sheets.reader.rows.common import ReadMatch


def in_order_of_play(matches: Sequence[ReadMatch]) -> list[ReadMatch]:
    """Sort each event's matches of one time, within the positions that they already hold."""
    ranks = round_ranks({match.result.round for match in matches})
    together = defaultdict(list)
    for position, match in enumerate(matches):
        if match.result.round or match.number is not None:
            together[match.result.played_at, match.discipline, match.result.event].append(position)
    ordered = list(matches)
    for positions in together.values():
        group = _sorted([matches[position] for position in positions], ranks)
        for position, match in zip(positions, group, strict=True):
            ordered[position] = match
    return ordered


def _sorted(group: list[ReadMatch], ranks: dict[str, Rank]) -> list[ReadMatch]:
    rounds = [match.result.round for match in group]
    if not group[0].result.played_at and len(list(groupby(rounds))) > len(set(rounds)):
        # Without dates, a round that comes again belongs to another season.
        return group
    knows_rounds = all(label in ranks for label in rounds)
    keys = [ranks[label] if knows_rounds else () for label in rounds]
    numbers = [match.number for match in group]
    # Numbers that repeat count something else, such as the games of each pairing.
    is_numbered = None not in numbers and len(set(zip(keys, numbers, strict=True))) == len(group)
    if knows_rounds or is_numbered:
        order = sorted(range(len(group)), key=lambda at: (keys[at], is_numbered and numbers[at]))
        return [group[at] for at in order]
    # A round that is not understood, such as a plate, keeps its position among the others.
    understood = [match for match in group if match.result.round in ranks]
    in_order = iter(_sorted(understood, ranks) if understood else [])
    return [next(in_order) if match.result.round in ranks else match for match in group]
