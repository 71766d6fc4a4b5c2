"""Finds the earlier name that a new one is probably another spelling of."""

from leagues.rules.names import likeness_key

# Shorter names that differ by a letter are mostly different people, as Maria and Mario are.
MIN_LENGTH_FOR_SLIPS = 9
# Each name is kept once for each of its letters, so the largest leagues go without.
MAX_NAMES_FOR_SLIPS = 20_000


class Lookalikes:
    """Finds names that differ only in accents, punctuation or word order, or by one slip."""

    def __init__(self) -> None:
        self._earliest: dict[str, str] = {}
        self._count = 0

    def add(self, name: str) -> str | None:
        """Remember a name, and give an earlier one that it resembles."""
        self._count += 1
        likeness = likeness_key(name)
        forms = [likeness, *(_shortened(likeness) if self._count <= MAX_NAMES_FOR_SLIPS else [])]
        earlier = [self._earliest.setdefault(form, name) for form in forms]
        return next((other for other in earlier if other != name), None)


def _shortened(likeness: str) -> list[str]:
    """Drop each character in turn. Names that differ by one slip share one of these forms."""
    is_numbered = any(len(word) == 1 or not word.isalpha() for word in likeness.split())
    if len(likeness) < MIN_LENGTH_FOR_SLIPS or is_numbered:
        return []
    return [likeness[:at] + likeness[at + 1 :] for at in range(len(likeness))]
