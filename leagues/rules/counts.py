"""What an import added, stored as counts by kind and worded when shown."""

from collections.abc import Mapping
from typing import Any

from core.messages import Text, and_list, ngettext


def describe_counts(counts: Mapping[str, Any]) -> Text:
    """Word counts as "6 matches and 4 new players". An old summary that fit none is its `text`."""
    if "text" in counts:
        return counts["text"]
    return and_list(
        word(counts[kind]) % {"count": counts[kind]}
        for kind, word in _KINDS.items()
        if kind in counts
    )


# In the order in which they are listed.
_KINDS = {
    "players": lambda n: ngettext("%(count)s player", "%(count)s players", n),
    "matches": lambda n: ngettext("%(count)s match", "%(count)s matches", n),
    "tournaments": lambda n: ngettext("%(count)s tournament", "%(count)s tournaments", n),
    "corrections": lambda n: ngettext("%(count)s correction", "%(count)s corrections", n),
    "new_players": lambda n: ngettext("%(count)s new player", "%(count)s new players", n),
    "starting_ratings": lambda n: ngettext(
        "%(count)s starting rating", "%(count)s starting ratings", n
    ),
}
