"""Headings and notes that are put together from several facts."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.formats import time_format
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from core.wording import comma_list, long_date, plain_number, whole_number
from tournaments.formats.base import Format
from tournaments.formats.scoring import TieBreak
from tournaments.models import Entrant, Tournament

PREVIEW_LENGTH = 160


def best_of(games: int) -> str:
    return ngettext("best of %(count)s", "best of %(count)s", games) % {"count": games}


def field_heading(size: int, cap: int | None, checked_in: int | None) -> str:
    """Head the list of entrants, as in "12 of 16 entered, 9 checked in"."""
    if cap:
        entered = ngettext("%(count)s of %(cap)s entered", "%(count)s of %(cap)s entered", size)
    else:
        entered = ngettext("%(count)s entered", "%(count)s entered", size)
    parts = [entered % {"count": whole_number(size), "cap": whole_number(cap or 0)}]
    if checked_in is not None:
        present = ngettext("%(count)s checked in", "%(count)s checked in", checked_in)
        parts.append(present % {"count": whole_number(checked_in)})
    return comma_list(parts)


def link_preview(tournament: Tournament, podium: Sequence[Entrant]) -> str:
    """Write what a chat shows under a link: the podium, start or state, and the description."""
    if podium:
        news = " · ".join(f"{entrant.place}. {entrant}" for entrant in podium) + "."
    elif tournament.starts_at and not tournament.has_started:
        start = timezone.localtime(tournament.starts_at)
        when = {"date": long_date(start), "time": time_format(start)}
        news = _("Starts on %(date)s, %(time)s.") % when
    else:
        news = f"{tournament.get_state_display()}."
    return f"{news} {Truncator(tournament.description).chars(PREVIEW_LENGTH)}"


def table_notes(options: Format, *, leads_on: bool) -> list[str]:
    """Explain a stage's tables: its points, its tie-breaks and who goes on."""
    if not options.has_standings:
        notes = [_("Level points go to whoever has the better best place.")]
    elif options.scoring.tie_breaks:
        notes = [_points_note(options), _tie_break_note(options.scoring.tie_breaks)]
    else:
        notes = [_points_note(options)]
    return [*notes, _advance_note(options)] if leads_on else notes


def _points_note(options: Format) -> str:
    if options.is_swiss:
        note = _("A win is worth %(win)s, a draw %(draw)s, a bye %(bye)s and a loss %(loss)s.")
    else:
        note = _("A win is worth %(win)s, a draw %(draw)s and a loss %(loss)s.")
    results = ("win", "draw", "bye", "loss")
    return note % {result: plain_number(getattr(options.scoring, result)) for result in results}


def _tie_break_note(tie_breaks: Sequence[TieBreak]) -> str:
    names = [
        str(each.label) if each.short == each.label else f"{each.label} ({each.short})"
        for each in tie_breaks
    ]
    note = _("Ties are broken in this order, and the value that settled each is marked: %(list)s.")
    return note % {"list": pgettext("between items that hold commas", "; ").join(names)}


def _advance_note(options: Format) -> str:
    if options.groups > 1:
        note = ngettext(
            "The best %(count)s of each group goes on, and has a green edge.",
            "The best %(count)s of each group go on, and have a green edge.",
            options.advance,
        )
    else:
        note = ngettext(
            "The best %(count)s goes on, and has a green edge.",
            "The best %(count)s go on, and have a green edge.",
            options.advance,
        )
    return note % {"count": options.advance}
