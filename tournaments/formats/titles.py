"""The titles of rounds: codes that are stored, and worded when they are shown."""

import re
from enum import StrEnum
from functools import cache
from string import ascii_uppercase
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import override, pgettext_lazy


class RoundTitle(StrEnum):
    ROUND = "round"
    QUARTER_FINALS = "quarter_finals"
    SEMI_FINALS = "semi_finals"
    THIRD_PLACE = "third_place"
    FINAL = "final"
    WINNERS_ROUND = "winners_round"
    WINNERS_SEMI_FINALS = "winners_semi_finals"
    WINNERS_FINAL = "winners_final"
    LOSERS_ROUND = "losers_round"
    LOSERS_SEMI_FINAL = "losers_semi_final"
    LOSERS_FINAL = "losers_final"
    GRAND_FINAL = "grand_final"
    SECOND_FINAL = "second_final"


# Each title as it stands alone, and as it follows other words.
_WORDS: dict[str, tuple[Any, Any]] = {
    RoundTitle.ROUND: (
        pgettext_lazy("round title", "Round %(number)s"),
        pgettext_lazy("round title, after a comma", "round %(number)s"),
    ),
    RoundTitle.QUARTER_FINALS: (
        pgettext_lazy("round title", "Quarter-finals"),
        pgettext_lazy("round title, after a comma", "quarter-finals"),
    ),
    RoundTitle.SEMI_FINALS: (
        pgettext_lazy("round title", "Semi-finals"),
        pgettext_lazy("round title, after a comma", "semi-finals"),
    ),
    RoundTitle.THIRD_PLACE: (
        pgettext_lazy("round title", "Third place"),
        pgettext_lazy("round title, after a comma", "third place"),
    ),
    RoundTitle.FINAL: (
        pgettext_lazy("round title", "Final"),
        pgettext_lazy("round title, after a comma", "final"),
    ),
    RoundTitle.WINNERS_ROUND: (
        pgettext_lazy("round title", "Winners' round %(number)s"),
        pgettext_lazy("round title, after a comma", "winners' round %(number)s"),
    ),
    RoundTitle.WINNERS_SEMI_FINALS: (
        pgettext_lazy("round title", "Winners' semi-finals"),
        pgettext_lazy("round title, after a comma", "winners' semi-finals"),
    ),
    RoundTitle.WINNERS_FINAL: (
        pgettext_lazy("round title", "Winners' final"),
        pgettext_lazy("round title, after a comma", "winners' final"),
    ),
    RoundTitle.LOSERS_ROUND: (
        pgettext_lazy("round title", "Losers' round %(number)s"),
        pgettext_lazy("round title, after a comma", "losers' round %(number)s"),
    ),
    RoundTitle.LOSERS_SEMI_FINAL: (
        pgettext_lazy("round title", "Losers' semi-final"),
        pgettext_lazy("round title, after a comma", "losers' semi-final"),
    ),
    RoundTitle.LOSERS_FINAL: (
        pgettext_lazy("round title", "Losers' final"),
        pgettext_lazy("round title, after a comma", "losers' final"),
    ),
    RoundTitle.GRAND_FINAL: (
        pgettext_lazy("round title", "Grand final"),
        pgettext_lazy("round title, after a comma", "grand final"),
    ),
    RoundTitle.SECOND_FINAL: (
        pgettext_lazy("round title", "Second final"),
        pgettext_lazy("round title, after a comma", "second final"),
    ),
}
_NUMBER = "%(number)s"


def is_title_code(text: str) -> bool:
    return text in _WORDS


def word_title(code: str, round_number: int) -> str:
    """Word a round's title. Text that is no `RoundTitle`, as from an edited archive, stays."""
    return _WORDS[code][0] % {"number": round_number} if code in _WORDS else code


def word_title_inline(code: str, round_number: int) -> str:
    """Word a round's title to follow a comma, as in "Match 7, semi-finals"."""
    return _WORDS[code][1] % {"number": round_number} if code in _WORDS else code


def english_title(code: str, round_number: int) -> str:
    """Word a round's title as matches and archives hold it, whatever the reader's language."""
    return _english().get(code, code).replace(_NUMBER, str(round_number))


def title_code(english: str, round_number: int) -> str:
    """Find the code of a round's English title. Text that fits none is returned as it is."""
    codes = (code for code in RoundTitle if english_title(code, round_number) == english)
    return str(next(codes, english))


def translate_title(english: str) -> str | None:
    """Word a title that is held in English, as a match's round is, or return None if it is none."""
    found = re.search(r" ([0-9]{1,4})$", english)
    round_number = int(found[1]) if found else 0
    code = title_code(english, round_number)
    return None if code == english else word_title(code, round_number)


def word_fixture(title: str, round_number: int, match_number: int | None) -> str:
    """Name a fixture, as in "Semi-finals, match 7". A bye has no number."""
    worded = word_title(title, round_number)
    if match_number is None:
        return _("%(round)s, bye") % {"round": worded}
    return _("%(round)s, match %(number)s") % {"round": worded, "number": match_number}


def group_name(number: int) -> str:
    """Name a group by a letter, or by its number once the letters run out."""
    return ascii_uppercase[number - 1] if number <= len(ascii_uppercase) else str(number)


@cache
def _english() -> dict[str, str]:
    with override(None):
        return {code: str(alone) for code, (alone, _inline) in _WORDS.items()}
