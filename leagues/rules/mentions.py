"""Finding a person's name in free text, so that another can be put in its place."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

from core.messages import Message, map_values
from leagues.rules.names import likeness_key

# Shorter words of a name, such as "de" or an initial, tell nobody who is meant.
SHORTEST_TELLING_WORD = 3
# Tiltyard's limits on texts inside JSON: a court, a name and a scenario's description. An alias may
# be longer than the name, and must not take a text past the limit that it was within.
LENGTH_LIMITS = (40, 100, 500)
# In JSON, whatever stands under these keys was typed by someone.
TYPED_KEYS = {"name", "description", "courts"}

# Tiltyard's own words in JSON, such as "max_turns" and "hp", and its numbers and times.
_CODE = re.compile(r"[a-z0-9_.]+|[0-9T:.+Z-]+")
_WORD = re.compile(r"[^\W_]+")


class Redactor:
    """Replaces whole names, whatever their letter case and whatever stands between their words.

    `other_names` are left alone, so that taking out Ana spares Ana Maria.
    """

    def __init__(self, names: Iterable[str], other_names: Iterable[str], alias: str) -> None:
        self._alias = alias
        self._names = sorted(set(names), key=len, reverse=True)
        self._words = {word for name in self._names for word in _telling_words(name)}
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
            case Message():
                return map_values(value, self.text)
            case list():
                return [self.json(item) for item in value]
            case dict():
                return {key: self.json(item) for key, item in value.items()}
        return value

    def document(self, document: dict[str, Any]) -> dict[str, Any]:
        """Redact as `json` does, but in keys too, and spare the codes that a program reads."""
        typed = set(_typed_in(document))

        def text(old: str, exact_names: Iterable[str] = ()) -> str:
            if _CODE.fullmatch(old) and old not in typed and old not in exact_names:
                return old
            if (new := self.text(old)) == old:
                return old
            return new[: next((most for most in LENGTH_LIMITS if most >= len(old)), None)].strip()

        def walk(value: Any) -> Any:
            match value:
                case str():
                    return text(value, self._names)
                case Message():
                    return map_values(value, self.text)
                case list():
                    return [walk(item) for item in value]
                case dict():
                    return {text(key): walk(item) for key, item in value.items()}
            return value

        return {field: walk(value) for field, value in document.items()}

    def hints_at(self, text: str) -> bool:
        """Whether the text has even one word of a name, as "Lopez & Co" has of Ana Lopez."""
        return self.text(text) != text or not self._words.isdisjoint(_telling_words(text))


def _typed_in(value: Any, is_typed: bool = False) -> Iterator[str]:
    match value:
        case str() if is_typed:
            yield value
        case list():
            for item in value:
                yield from _typed_in(item, is_typed)
        case dict():
            for key, item in value.items():
                yield from _typed_in(item, key in TYPED_KEYS)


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
