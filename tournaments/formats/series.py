"""When a series of a known length is over."""

from collections.abc import Sequence

from core.errors import Refusal
from core.messages import gettext as _
from core.messages import join, ngettext
from leagues.rules.results import Games, games_won


def is_decided(best_of: int, won: Sequence[float | None]) -> bool:
    """Whether one side has won enough games to end the series."""
    return any((count or 0) > best_of // 2 for count in won)


def check_series(
    best_of: int, won: Sequence[float | None], games: Games = (), *, stopped_early: bool = False
) -> None:
    """Refuse a series that cannot have happened, or that is unfinished.

    `stopped_early` means that whoever gave the result also said how it ended: by a retirement, with
    a named winner, or as a draw. Without that, a missing game would look like a draw.
    """
    needed = best_of // 2 + 1
    rule = ngettext(
        "A best of %(best_of)d ends when one side has won %(count)d game.",
        "A best of %(best_of)d ends when one side has won %(count)d games.",
        needed,
    ) % {"best_of": best_of, "count": needed}
    if len(games) > best_of:
        message = ngettext(
            "A best of %(count)d has at most %(count)d game.",
            "A best of %(count)d has at most %(count)d games.",
            best_of,
        )
        raise Refusal(message % {"count": best_of}, field="games")
    for played in range(1, len(games)):
        if is_decided(best_of, games_won(games[:played], lowest_wins=False)):
            over = _("This one was over after game %(number)d.") % {"number": played}
            raise Refusal(join(" ", [rule, over]), field="games")
    fewer, more = sorted(count or 0 for count in won)
    if fewer not in range(needed) or more not in range(needed + 1):
        raise Refusal(rule, field="scores")
    if more < needed and not stopped_early:
        unfinished = _(
            "This one stands at %(more)d–%(fewer)d. Give the rest or, if it was stopped early, "
            "say who won or that it was drawn."
        ) % {"more": int(more), "fewer": int(fewer)}
        raise Refusal(join(" ", [rule, unfinished]), field="scores")
