"""A language with no ASCII letters, in which any that remain show text that was not marked."""

import re
import string
from contextlib import contextmanager
from gettext import NullTranslations
from unittest import mock

from django.utils import translation
from django.utils.translation import trans_real

# It borrows German's formats, which have a decimal comma and their own order of dates.
LANGUAGE = "de"

FULLWIDTH = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
CYRILLIC = {ord(letter): 0x430 + at % 26 for at, letter in enumerate(string.ascii_letters)}
# What a translator leaves alone: placeholders, tags, code and entities.
_KEPT = re.compile(r"(%(?:\(\w+\))?[-#+.\d]*[a-z%]|\{[^}]*\}|<code.*?</code>|<[^>]*>|&#?\w+;)")


def as_typed(text):
    """Stand in for a user's own text, which is never translated."""
    return text.translate(CYRILLIC)


class PseudoTranslation(NullTranslations):
    def gettext(self, message):
        parts = _KEPT.split(message.rpartition(trans_real.CONTEXT_SEPARATOR)[2])
        parts[::2] = (part.translate(FULLWIDTH) for part in parts[::2])
        return "".join(parts)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def to_language(self):
        return LANGUAGE


@contextmanager
def pseudo_locale():
    catalogues = mock.patch.dict(trans_real._translations, {LANGUAGE: PseudoTranslation()})
    with catalogues, translation.override(LANGUAGE):
        yield
