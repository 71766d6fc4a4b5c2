"""A timetable as an iCalendar feed."""

from collections.abc import Iterable
from datetime import UTC, timedelta

import icalendar
from django.utils import timezone
from django.utils.translation import gettext as _

from events.models import Event
from events.presenters.lines import TimetableLine


def calendar_of(event: Event, name: str, lines: Iterable[TimetableLine], url: str) -> bytes:
    """Write a feed. A match that moves keeps its UID, and its SEQUENCE rises (RFC 5545)."""
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Tiltyard//Timetable//EN")
    calendar.add("version", "2.0")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", timedelta(minutes=15), parameters={"VALUE": "DURATION"})
    for line in lines:
        if booking := line.booking:
            entry = icalendar.Event()
            # Ids repeat from site to site, and the time of the event's making does not.
            entry.add("uid", f"{event.created_at:%Y%m%d%H%M%S%f}-{booking.key}@tiltyard")
            entry.add("sequence", booking.sequence)
            entry.add("dtstamp", timezone.now().astimezone(UTC))
            entry.add("dtstart", booking.start.astimezone(UTC))
            entry.add("dtend", booking.end.astimezone(UTC))
            values = {"tournament": line.tournament, "match": line.title}
            entry.add("summary", _("%(tournament)s: %(match)s") % values)
            entry.add("location", booking.court.name)
            entry.add("description", f"{event}\n{line.heading}")
            entry.add("url", url)
            calendar.add_component(entry)
    return calendar.to_ical()
