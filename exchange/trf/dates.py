"""Reads the days on which a TRF's rounds were played."""

import re
from datetime import UTC, date, datetime

from core.errors import Refusal
from core.messages import gettext as _
from exchange.sheets.reader.cells.dates import DateOrder, date_order, read_date
from exchange.sheets.reader.tables import quoted
from exchange.trf.games import round_columns
from exchange.trf.records import Records


def dates_written(records: Records) -> dict[int, str]:
    """Return what line 132 says of each round."""
    return {
        number: columns.strip()
        for line in records.take("132")
        for number, columns in round_columns(line.text)
    }


def read_dates(records: Records, rounds: int) -> dict[int, date]:
    """Date each round: by its own day, or else that of the round before, or else the start."""
    written = dates_written(records)
    start, end = records.value("042"), records.value("052")
    if max(written, default=0) > rounds:
        records.note(
            _("The dates of rounds still to be played are not kept."), *records.peek("132")
        )
    if not written:
        misplaced = (line for line in records.peek("132") if line.value)
        records.note(_("The dates are not read: they must start in column 92."), *misplaced)
        if start and end not in ("", start) and rounds > 1:
            cause = _("No line 132 dates the rounds, so all games are dated on the first day.")
            records.note(cause, *records.peek("052"))
    text = written.get(1) or start or end or next(iter(written.values()), "")
    return {n: _date(text := written.get(n, text), n) for n in range(1, rounds + 1) if text}


def _date(text: str, number: int) -> date:
    """Read a date with the year first, as in 25/03/31, or with dots and the day first."""
    now = datetime.now(UTC)
    try:
        if re.fullmatch(r"[0-9]{2}([/-][0-9]{2}){2}", text):
            text = f"{19 if int(text[:2]) > (now.year + 1) % 100 else 20}{text}"
        order = DateOrder.DMY if "." in text else date_order([(number, text)])
        return read_date(text, order, UTC, now).date()
    except Refusal:
        message = _(
            "The date of round %(round)d, %(date)s, must be a day that has come, written "
            "like 2025/03/31."
        )
        raise Refusal(message % {"round": number, "date": quoted(text)}) from None
