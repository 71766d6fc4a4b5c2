"""Text that is stored untranslated, and worded in the language of whoever reads it.

A worker cannot know who will read a job's error or an upload's remarks. So code that a job runs
takes `gettext`, `ngettext` and `pgettext` from here. They are called as Django's are, so
`makemessages` finds them, but they return a `Message`, which keeps its msgid and its values:

    raise Refusal(_("Row %(row)d names %(player)s twice.") % {"row": 1200, "player": "Ana"})

A value is text, another message, a number, a date, a time of day or a list of those. `%(count)s`
writes a number as the reader's language does (1,200), and `%(row)d` as bare digits (1200). A list
is joined by commas.

Pure rules may use this module.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, time
from numbers import Integral
from typing import Any

from django.utils import translation
from django.utils.functional import Promise

from core import wording

# Whatever can be shown to a person: a string, one of Django's lazy strings, or a `Message`.
Text = str | Promise


@dataclass(frozen=True, eq=False)
class Message(Promise):
    """A lazy string that can be stored. Like Django's, it compares as the text that it reads as."""

    msgid: str
    values: Mapping[str, Any] = field(default_factory=dict)
    plural: str = ""
    count: int = 1
    context: str = ""

    def __mod__(self, values: Mapping[str, Any]) -> "Message":
        return replace(self, values={name: _storable(value) for name, value in values.items()})

    def __str__(self) -> str:
        if self.plural:
            text = translation.ngettext(self.msgid, self.plural, self.count)
        elif self.context:
            text = translation.pgettext(self.context, self.msgid)
        else:
            text = translation.gettext(self.msgid)
        if not self.values:
            return text
        return text % {name: _worded(value) for name, value in self.values.items()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str | Promise) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __contains__(self, part: str) -> bool:
        return part in str(self)

    def _proxy____cast(self) -> "Message":
        """Stay unworded. Every model field calls this on a `Promise` that it is to store."""
        return self


def gettext(msgid: str) -> Message:
    return Message(msgid)


def ngettext(singular: str, plural: str, count: int) -> Message:
    return Message(singular, plural=plural, count=int(count))


def pgettext(context: str, msgid: str) -> Message:
    return Message(msgid, context=context)


def join(separator: str, parts: Iterable[Text]) -> Text:
    """Join whole sentences or lines, as `str.join` would, and keep each translatable."""
    values = {str(index): part for index, part in enumerate(parts)}
    if len(values) < 2:
        return values.get("0", "")
    return Message(separator.join(f"%({index})s" for index in values)) % values


def and_list(items: Iterable[object]) -> Text:
    """Join items as "a, b and c", in the reader's language."""
    return _list(items, pgettext("the end of a list", "%(others)s and %(last)s"))


def or_list(items: Iterable[object]) -> Text:
    """Join items as "a, b or c", in the reader's language."""
    return _list(items, pgettext("the end of a list", "%(others)s or %(last)s"))


def map_values(value: Any, change: Callable[[str], str]) -> Any:
    """Apply `change` to a string, or to every string in a message's values. Msgids stay."""
    match value:
        case Message():
            return value % {name: map_values(item, change) for name, item in value.values.items()}
        case list():
            return [map_values(item, change) for item in value]
        case str():
            return change(value)
    return value


class MessageEncoder(json.JSONEncoder):
    """With `MessageDecoder`, lets a `JSONField` hold messages at any depth."""

    def default(self, value: Any) -> Any:
        if isinstance(value, Message):
            stored = {"msgid": value.msgid, "values": value.values}
            if value.plural:
                return stored | {"plural": value.plural, "count": value.count}
            return stored | {"context": value.context} if value.context else stored
        return str(value) if isinstance(value, Promise) else super().default(value)


class MessageDecoder(json.JSONDecoder):
    def __init__(self, **options: Any) -> None:
        super().__init__(object_hook=_revive, **options)


def _revive(stored: dict[str, Any]) -> Any:
    is_message = (
        isinstance(stored.get("msgid"), str)
        and isinstance(stored.get("values"), dict)
        and stored.keys() <= Message.__dataclass_fields__.keys()
    )
    return Message(**stored) if is_message else stored


def _list(items: Iterable[object], ending: Message) -> Text:
    words = list(items)
    if len(words) < 2:
        return Message("%(items)s") % {"items": words} if words else ""
    return ending % {"others": words[:-1], "last": words[-1]}


def _storable(value: Any) -> Any:
    if isinstance(value, Promise | float | dict):
        return value
    if isinstance(value, Integral):  # numpy's too, which JSON would refuse.
        return int(value)
    if isinstance(value, date):
        return {"date": date.isoformat(value)}  # Of a datetime too.
    if isinstance(value, time):
        return {"time": value.isoformat()}
    if isinstance(value, list | tuple):
        return [_storable(item) for item in value]
    return str(value)


class _WholeNumber(int):
    """Has thousands separators in `%s`, and none in `%d`."""

    def __str__(self) -> str:
        return wording.whole_number(self)


def _worded(value: Any) -> Any:
    match value:
        case int():
            return _WholeNumber(value)
        case float():
            return wording.plain_number(value)
        case {"date": day}:
            return wording.short_date(date.fromisoformat(day))
        case {"time": clock}:
            return wording.time_of_day(time.fromisoformat(clock))
        case list():
            return wording.comma_list(map(_worded, value))
    return value
