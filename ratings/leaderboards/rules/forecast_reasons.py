"""Why the chances in a match were what they were, in one sentence."""

from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from core.messages import Text
from core.messages import gettext as _
from ratings.systems import Advantages, History, Strengths, are_too_few
from ratings.systems.history import Floats

# A favourite's chance against the next best is above this.
EVEN_UP_TO = 0.55
# A cause is named if it makes this share of the favourite's lead.
LEAST_SHARE = 0.25


class Cause(Enum):
    RESULTS = auto()
    HOME = auto()
    SIZE = auto()


TOO_FEW = _("There were too few earlier matches to go on, so this was little more than a guess.")
_SENTENCES = {
    (Cause.RESULTS,): _("%(side)s had the better results, given who they had played."),
    (Cause.HOME,): _("%(side)s had home advantage, which made the difference."),
    (Cause.SIZE,): _("%(side)s had more players, which made the difference."),
    (Cause.RESULTS, Cause.HOME): _("%(side)s had the better results, and home advantage."),
    (Cause.RESULTS, Cause.SIZE): _("%(side)s had the better results, and more players."),
    (Cause.HOME, Cause.SIZE): _("%(side)s had home advantage, and more players."),
    tuple(Cause): _("%(side)s had the better results, home advantage and more players."),
}


def forecast_reason(
    names: Sequence[str],
    match: History,
    sides: Strengths,
    worth: Advantages,
    played: Floats,
    has_start: np.ndarray,
) -> Text:
    """Explain one match's forecast, by what its favourite had over the next best.

    `played` and `has_start` have an item for each of the match's players.
    """
    if are_too_few(played, has_start):
        return TOO_FEW
    best, rival = np.argsort(-sides.mean, kind="stable")[:2]
    if sides.chances(best, rival).expected_score <= EVEN_UP_TO:
        if len(names) > 2:
            message = _("There was little to choose between %(side)s and %(other)s.")
            return message % {"side": names[best], "other": names[rival]}
        return _("There was little to choose between them.")
    sizes = np.add.reduceat(match.weight, match.first_participant[:-1])
    at_home = match.at_home[0] * (int(best == 0) - int(rival == 0))
    lead, more_players = sides.mean[best] - sides.mean[rival], np.log(sizes[best] / sizes[rival])
    parts = {Cause.HOME: worth.home * at_home, Cause.SIZE: worth.size * more_players}
    parts[Cause.RESULTS] = lead - sum(parts.values())
    has = {Cause.RESULTS: True, Cause.HOME: at_home > 0, Cause.SIZE: more_players > 0}
    causes = tuple(each for each in Cause if has[each] and parts[each] >= LEAST_SHARE * lead)
    firsts = match.first_participant[:-1]
    is_new = np.add.reduceat(played, firsts) == 0
    if Cause.RESULTS in causes and is_new[[best, rival]].any():
        if (is_new & np.logical_or.reduceat(has_start, firsts))[[best, rival]].any():
            message = _("%(side)s was thought stronger than %(other)s, by a starting rating.")
        elif is_new[best]:
            message = _("%(side)s was new here, and %(other)s had had poor results.")
        else:
            message = _("%(side)s had had good results, and %(other)s was new here.")
        return message % {"side": names[best], "other": names[rival]}
    if not causes:
        return _("%(side)s was in the position that has tended to win here.") % {
            "side": names[best]
        }
    return _SENTENCES[causes] % {"side": names[best]}
