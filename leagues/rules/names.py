"""When two typed names are the same name, and when they only look alike."""

import re
import unicodedata

from core.errors import Refusal
from core.messages import gettext as _

MAX_NAME_LENGTH = 100

# Zero-width spaces and byte-order marks travel with pasted text. Direction overrides would
# reverse whatever follows the name on a page.
_INVISIBLE = dict.fromkeys([0x200B, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")


def tidy_name(typed: str, *, field: str = "name") -> str:
    """Give the name as it is shown: composed accents, single spaces, no padding."""
    name = " ".join(unicodedata.normalize("NFC", typed.translate(_INVISIBLE)).split())
    if not name:
        raise Refusal(_("A name is missing."), field=field)
    if len(name) > MAX_NAME_LENGTH:
        message = _("A name can have at most %(most)s characters.") % {"most": MAX_NAME_LENGTH}
        raise Refusal(message, field=field)
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Refusal(_("A name cannot contain control characters."), field=field)
    return name


def is_storable(text: str) -> bool:
    """Say whether a database takes this text. JSON can carry NUL and half of a surrogate pair."""
    return not _UNSTORABLE.search(text)


def name_key(name: str) -> str:
    """Make a key that is equal for one player's names: letter case and spacing do not count."""
    folded = unicodedata.normalize("NFD", name.translate(_INVISIBLE)).casefold()
    return " ".join(unicodedata.normalize("NFC", folded).split())


def player_key(name: str, *, is_roster: bool) -> str:
    """Make a player's stored key. A roster's ends in a tab, so no typed name finds a roster."""
    return name_key(name) + ("\t" if is_roster else "")


def likeness_key(name: str) -> str:
    """Make a key that is equal for names alike but for accents, punctuation and word order."""
    letters = unicodedata.normalize("NFKD", name_key(name)).translate(_UNACCENTED)
    bare = "".join(c if c.isalnum() else " " for c in letters if not unicodedata.combining(c))
    return " ".join(sorted(bare.split())) or name_key(name)


# Letters whose stroke or ligature Unicode does not decompose, and the apostrophe of O'Neil.
_UNACCENTED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "'": "", "’": ""}
)
