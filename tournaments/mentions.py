"""Finding a person's name in free text, so that another can be put in its place."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from tournaments.names import likeness_key

# Shorter words of a name, such as "de" or an initial, tell nobody who is meant.
SHORTEST_TELLING_WORD = 3

_WORD = re.compile(r"[^\W_]+")


class Redactor:
    """Replaces whole names, whatever their letter case and whatever stands between their words.

    `other_names` are left alone, so that taking out Ana spares Ana Maria.
    """

    def __init__(self, names: Iterable[str], other_names: Iterable[str], alias: str) -> None:
        self._alias = alias
        self._names = sorted(set(names), key=len, reverse=True)
        spellings = (spelling for name in self._names for spelling in (name, _unaccented(name)))
        own = "|".join(map(_pattern, dict.fromkeys(spellings)))
        mentions = re.compile(own, re.IGNORECASE)
        longer = [name for name in other_names if mentions.search(name)]
        spared = [alias, *(name for name in longer if not mentions.fullmatch(name))]
        self._pattern = re.compile(
            f"{'|'.join(map(_pattern, spared))}|(?P<own>{own})", re.IGNORECASE
        )

    def text(self, text: str) -> str:
        composed = unicodedata.normalize("NFC", text)
        redacted = self._pattern.sub(lambda hit: self._alias if hit["own"] else hit[0], composed)
        return text if redacted == composed else redacted

    def json(self, value: Any) -> Any:
        match value:
            case str():
                return self.text(value)
            case list():
                return [self.json(item) for item in value]
            case dict():
                return {key: self.json(item) for key, item in value.items()}
        return value

    def hints_at(self, text: str) -> bool:
        """Whether the text has even one word of a name, as "Lopez & Co" has of Ana Lopez."""
        return self.text(text) != text or any(
            _telling_words(name) & _telling_words(text) for name in self._names
        )


def _pattern(name: str) -> str:
    words = _WORD.findall(name)
    if not words:
        return re.escape(name)
    # Scripts without letter case, such as Chinese, put no space around a name either.
    start = r"(?<![^\W_])" if _is_spaced(words[0][0]) else ""
    end = r"(?![^\W_])" if _is_spaced(words[-1][-1]) else ""
    return start + r"[\W_]{0,4}".join(map(re.escape, words)) + end


def _is_spaced(character: str) -> bool:
    return character.isdigit() or character.lower() != character.upper()


def _unaccented(name: str) -> str:
    bare = (c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))
    return unicodedata.normalize("NFC", "".join(bare)) or name


def _telling_words(text: str) -> set[str]:
    words = (likeness_key(word) for word in _WORD.findall(text))
    return {word for word in words if len(word) >= SHORTEST_TELLING_WORD}
