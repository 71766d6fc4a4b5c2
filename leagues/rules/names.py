"""When two typed names are the same name, and when they only look alike."""

import re
import unicodedata

from core.errors import Refusal

MAX_NAME_LENGTH = 100

# Zero-width spaces and byte-order marks travel with pasted text. Direction overrides would
# reverse whatever follows the name on a page.
_INVISIBLE = dict.fromkeys([0x200B, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")


def tidy_name(typed: str, *, field: str = "name") -> str:
    """The name as it is shown: composed accents, single spaces, no padding."""
    name = " ".join(unicodedata.normalize("NFC", typed.translate(_INVISIBLE)).split())
    if not name:
        raise Refusal("A name is missing.", field=field)
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(f"A name can have at most {MAX_NAME_LENGTH} characters.", field=field)
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Refusal("A name cannot contain control characters.", field=field)
    return name


def is_storable(text: str) -> bool:
    """JSON can carry NUL and half of a surrogate pair, and a database takes neither."""
    return not _UNSTORABLE.search(text)


def name_key(name: str) -> str:
    """Equal for names that are the same player: letter case and spacing do not count."""
    folded = unicodedata.normalize("NFD", name.translate(_INVISIBLE)).casefold()
    return " ".join(unicodedata.normalize("NFC", folded).split())


def player_key(name: str, *, is_roster: bool) -> str:
    """A player's stored key. A roster's ends in a tab, so no name that is typed finds a roster."""
    return name_key(name) + ("\t" if is_roster else "")


def likeness_key(name: str) -> str:
    """Equal for names that are probably one player: accents, punctuation and word order aside."""
    letters = unicodedata.normalize("NFKD", name_key(name)).translate(_UNACCENTED)
    bare = "".join(c if c.isalnum() else " " for c in letters if not unicodedata.combining(c))
    return " ".join(sorted(bare.split())) or name_key(name)


# Letters whose stroke or ligature Unicode does not decompose, and the apostrophe of O'Neil.
_UNACCENTED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "'": "", "’": ""}
)
