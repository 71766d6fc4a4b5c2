"""The slots of single and double elimination, numbered in the order of play."""

from collections import Counter
from collections.abc import Sequence

from tournaments.formats.seeding import bracket_order
from tournaments.formats.slots import Bracket, Slot, Source, loser_of, seed, winner_of


class _BracketBuilder:
    """Collects slots a round at a time."""

    def __init__(self) -> None:
        self.slots: list[Slot] = []
        self.rounds: Counter[Bracket] = Counter()

    def play(self, bracket: Bracket, line: Sequence[Source]) -> tuple[list[Source], list[Source]]:
        """Add a round between neighbours in the line, and return its winners and its losers."""
        self.rounds[bracket] += 1
        # The third-place match belongs to the round of the final, which follows it.
        third_place = bracket is Bracket.THIRD_PLACE
        round_number = self.rounds[Bracket.MAIN] + 1 if third_place else self.rounds[bracket]
        first = len(self.slots) + 1
        for number, pair in enumerate(zip(line[::2], line[1::2], strict=True), start=first):
            self.slots.append(Slot(number, round_number, pair, bracket, through=1))
        numbers = range(first, len(self.slots) + 1)
        return [winner_of(n) for n in numbers], [loser_of(n) for n in numbers]


def single_elimination(field: int, *, third_place: bool) -> list[Slot]:
    """A full bracket. Seeds beyond the field stay empty, which gives the best seeds byes."""
    draw = _BracketBuilder()
    line = [seed(number) for number in bracket_order(field)]
    while len(line) > 1:
        line, beaten = draw.play(Bracket.MAIN, line)
        if third_place and len(beaten) == 2:
            draw.play(Bracket.THIRD_PLACE, beaten)
    return draw.slots


def double_elimination(field: int, *, second_final: bool) -> list[Slot]:
    draw = _BracketBuilder()
    unbeaten, beaten = draw.play(Bracket.WINNERS, [seed(n) for n in bracket_order(field)])
    while len(unbeaten) > 1:
        unbeaten, dropping = draw.play(Bracket.WINNERS, unbeaten)
        beaten, _ = draw.play(Bracket.LOSERS, beaten)
        dropping = _drop_order(dropping, draw.rounds[Bracket.WINNERS])
        line = [source for pair in zip(dropping, beaten, strict=True) for source in pair]
        beaten, _ = draw.play(Bracket.LOSERS, line)
    winner, loser = draw.play(Bracket.FINAL, unbeaten + beaten)
    if second_final:
        draw.play(Bracket.FINAL, loser + winner)
    return draw.slots


def _drop_order(dropping: list[Source], winners_round: int) -> list[Source]:
    """Send each round's losers to another part of the losers' bracket, to put off rematches."""
    half = len(dropping) // 2
    halves_swapped = dropping[half:] + dropping[:half]
    orders = (dropping[::-1], halves_swapped[::-1], halves_swapped, dropping)
    return orders[(winners_round - 2) % len(orders)]
