"""What each round is called, and how long its series are."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from tournaments.formats.options import ROUNDS_FROM_THE_END, Options
from tournaments.formats.slots import Bracket, Slot

_LAST_ROUNDS = {
    Bracket.MAIN: ("Final", "Semi-finals", "Quarter-finals"),
    Bracket.WINNERS: ("Winners' final", "Winners' semi-finals"),
    Bracket.LOSERS: ("Losers' final", "Losers' semi-final"),
}
_NUMBERED = {Bracket.WINNERS: "Winners' round", Bracket.LOSERS: "Losers' round"}


def described(slots: Sequence[Slot], options: Options) -> list[Slot]:
    """The slots of a stage, each with the title and the series length of its round."""
    samples = {(slot.bracket, slot.round): slot for slot in slots}
    last = dict(sorted(samples))
    rounds = {}
    for key, slot in samples.items():
        to_go = last[slot.bracket] - slot.round
        rounds[key] = (_title(slot, to_go, options), _best_of(slot, to_go, options))
    return [
        replace(slot, title=title, best_of=best_of)
        for slot in slots
        for title, best_of in [rounds[slot.bracket, slot.round]]
    ]


def round_name(slot: Slot, options: Options) -> str:
    """Such as "Semi-finals" or "Group B, round 2"."""
    if options.groups > 1:
        return f"Group {group_name(slot.group)}, {slot.title.lower()}"
    return slot.title


def group_name(number: int) -> str:
    """A letter while there are letters."""
    return ascii_uppercase[number - 1] if number <= len(ascii_uppercase) else str(number)


def _title(slot: Slot, to_go: int, options: Options) -> str:
    if slot.bracket is Bracket.THIRD_PLACE:
        return "Third place"
    if slot.bracket is Bracket.FINAL:
        return "Second final" if slot.is_second_final else "Grand final"
    names: Sequence[str] = ()
    if options.format.is_elimination:
        names = _LAST_ROUNDS[slot.bracket]
    elif options.is_knockout:
        names = ("Final",)
    numbered = f"{_NUMBERED.get(slot.bracket, 'Round')} {slot.round}"
    return names[to_go] if to_go < len(names) else numbered


def _best_of(slot: Slot, to_go: int, options: Options) -> int:
    """A round's own length if it has one, by its distance from the end or else by its number.

    The winners' and losers' finals count as semi-finals, and so does the third-place match.
    """
    before_final = {Bracket.MAIN: to_go, Bracket.FINAL: 0}.get(slot.bracket, to_go + 1)
    keys = [] if slot.bracket is Bracket.FINAL else [str(slot.round)]
    if options.format.is_elimination:
        keys[:0] = ROUNDS_FROM_THE_END[before_final : before_final + 1]
    lengths = options.best_of_rounds
    return next((lengths[key] for key in keys if key in lengths), options.best_of)
