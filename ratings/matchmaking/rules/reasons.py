"""Why a match is proposed: the codes that a court stores, and the words for each reason."""

from datetime import date

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from core.wording import month_and_year, month_name

RECENT_DAYS = 14

# How close a match promises to be. Codes are stored, so they never change.
CLOSENESS_LABELS = {
    "even": _("Even match"),
    "close": _("Close match"),
    "favourite": _("A clear favourite"),
    "one_sided": _("One-sided"),
    "unsure": _("Too early to call"),
}
# How much of a club night's match is new that night.
NOVELTY_LABELS = {
    "first_meeting": _("first meeting tonight"),
    "new_partners": _("fresh partners"),
    "one_new_pair": _("one fresh partnership"),
    "some_new_opponents": _("some fresh opponents"),
    "rematch": _("a rematch"),
}


def match_reason(closeness: str, meetings: object) -> str:
    """Word a reason such as "Even match, have not met since March"."""
    # Translators: two remarks on a match, such as "Even match" and "have never met".
    both = _("%(closeness)s, %(meetings)s")
    return both % {"closeness": CLOSENESS_LABELS[closeness], "meetings": meetings}


def court_reason(closeness: str, novelty: str) -> str:
    return match_reason(closeness, NOVELTY_LABELS[novelty])


def describe_last_meeting(
    last: date | None, today: date, *, as_partners: bool = False, only_some: bool = False
) -> str:
    """Say when some players last met. With `only_some`, the rest met longer ago."""
    if last is None:
        return str(_("new partners") if as_partners else _("have never met"))
    days = max((today - last).days, 0)
    if days > RECENT_DAYS:
        return _not_since(last, today, as_partners)
    if as_partners and only_some:
        recent = _("one pair teamed up today"), _("one pair teamed up yesterday")
        older = ngettext(
            "one pair teamed up %(days)s day ago", "one pair teamed up %(days)s days ago", days
        )
    elif as_partners:
        recent = _("teamed up today"), _("teamed up yesterday")
        older = ngettext("teamed up %(days)s day ago", "teamed up %(days)s days ago", days)
    elif only_some:
        recent = _("some met today"), _("some met yesterday")
        older = ngettext("some met %(days)s day ago", "some met %(days)s days ago", days)
    else:
        recent = _("met today"), _("met yesterday")
        older = ngettext("met %(days)s day ago", "met %(days)s days ago", days)
    return str(recent[days]) if days < len(recent) else older % {"days": days}


def _not_since(last: date, today: date, as_partners: bool) -> str:
    days = (today - last).days
    if as_partners:
        for_days = ngettext(
            "have not teamed up for %(days)s day", "have not teamed up for %(days)s days", days
        )
        since = _("have not teamed up since %(month)s")
    else:
        for_days = ngettext("have not met for %(days)s day", "have not met for %(days)s days", days)
        since = _("have not met since %(month)s")
    if last.year != today.year:
        return since % {"month": month_and_year(last)}
    if last.month != today.month:
        return since % {"month": month_name(last)}
    return for_days % {"days": days}
