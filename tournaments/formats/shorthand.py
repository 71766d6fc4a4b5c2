"""A result typed on one line, as at a busy desk."""

import re
from dataclasses import replace

from core.errors import Refusal
from tournaments.formats.result_cards import Entry, Outcome

_PAIR = re.compile(r"(\d{1,9}(?:\.\d{1,3})?)[-:](\d{1,9}(?:\.\d{1,3})?)")
_DASHES = str.maketrans("–—−", "---")
_DRAW = Entry(places=(1, 1))
_SIGNS = {
    "a": Entry(winner=0),
    "b": Entry(winner=1),
    **dict.fromkeys(["=", "½", "½-½", "1/2", "1/2-1/2"], _DRAW),
    "+-": Entry(winner=0, outcome=Outcome.WALKOVER),
    "-+": Entry(winner=1, outcome=Outcome.WALKOVER),
    "--": Entry(outcome=Outcome.DOUBLE_FORFEIT),
}


def read_shorthand(typed: str, sides: int) -> Entry:
    """For two sides a score, game scores or a sign. For a heat, each side's place in turn."""
    text = typed.translate(_DASHES).lower().replace(",", " ").strip()
    return _heat(text.split(), sides) if sides > 2 else _duel(text)


def _duel(text: str) -> Entry:
    if sign := _SIGNS.get("".join(text.split())):
        return sign
    words = re.sub(r" ?([-:]) ?", r"\1", " ".join(text.split())).split()
    if len(words) == 2 and _PAIR.fullmatch("-".join(words)):
        words = ["-".join(words)]
    ending = _SIGNS[words.pop()] if words and words[-1] in ("a", "b", "=") else Entry()
    pairs = [(float(pair[1]), float(pair[2])) for pair in map(_PAIR.fullmatch, words) if pair]
    if not pairs or len(pairs) < len(words):
        raise Refusal("Type a score such as 2-1, or A or B for the winner.", field="result")
    if len(pairs) == 1:
        return replace(ending, scores=pairs[0])
    return replace(ending, games=pairs)


def _heat(words: list[str], sides: int) -> Entry:
    if len(words) != sides or not all(re.fullmatch(r"\d{1,3}|-", word) for word in words):
        message = f"Type a place for each of the {sides} in turn, or - for one who did not start."
        raise Refusal(message, field="result")
    return Entry(places=[None if word == "-" else int(word) for word in words])
