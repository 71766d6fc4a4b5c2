"""Words a file's matches for a preview or a command, as messages that can be stored."""

from datetime import time, tzinfo

from core.messages import Message, Text, join, pgettext
from core.messages import gettext as _
from exchange.sheets.reader.report import short_list
from exchange.sheets.reader.rows.common import ReadMatch
from leagues.rules.results import Outcome, Result, Side
from leagues.rules.scores import write_games

SIDES_SHOWN = 4

_ENDINGS = {
    Outcome.RETIRED: pgettext("how a match ended", "Retired"),
    Outcome.WALKOVER: pgettext("how a match ended", "Walkover"),
    Outcome.DOUBLE_FORFEIT: pgettext("how a match ended", "Double forfeit"),
}
_ENDINGS_IN_A_LINE = {
    Outcome.RETIRED: pgettext("how a match ended", "retired"),
    Outcome.WALKOVER: pgettext("how a match ended", "walkover"),
    Outcome.DOUBLE_FORFEIT: pgettext("how a match ended", "double forfeit"),
}


def sample_match(match: ReadMatch, zone: tzinfo) -> dict[str, object]:
    """Describe a match for the preview's list of what is new."""
    result = match.result
    sides = _in_order(result)
    ending = _ENDINGS.get(result.outcome, "")
    about = [match.discipline, result.event, _round(result), _games(result), ending]
    return {
        "row": match.row,
        "date": _when(result, zone),
        "sides": [
            {"name": _team(side), "place": side.place, "score": side.score}
            for side in sides[:SIDES_SHOWN]
        ],
        "more_sides": max(len(sides) - SIDES_SHOWN, 0),
        "at_home": result.first_side_at_home and len(sides) == 2,
        "rated": result.rated,
        "about": join(" · ", filter(None, about)),
    }


def describe_match(result: Result, zone: tzinfo, *extras: Text) -> Text:
    """Describe a match in one line, as in "Ana beat Ben, 2 Mar 2026, Final"."""
    at_home = _("%(name)s at home") % {"name": _team(result.sides[0])}
    details = [
        _who_won(result),
        _games(result),
        _ENDINGS_IN_A_LINE.get(result.outcome, ""),
        _when(result, zone),
        result.event,
        _round(result),
        at_home if result.first_side_at_home else "",
        "" if result.rated else _("unrated"),
    ]
    return join(", ", filter(None, [*details, *extras]))


def _who_won(result: Result) -> Text:
    sides = _in_order(result)
    if len(sides) > 2:
        named = " ".join(f"{side.place}. {_team(side)}" for side in sides[:SIDES_SHOWN])
        return short_list([named], more=len(sides[SIDES_SHOWN:]))
    a, b = sides
    if a.score is not None and b.score is not None and (a.score != b.score or a.place == b.place):
        line = _("%(a)s %(score_a)s–%(score_b)s %(b)s")
        return line % {"a": _team(a), "b": _team(b), "score_a": a.score, "score_b": b.score}
    if a.place == b.place:
        line = _("%(a)s drew with %(b)s")
    else:
        line = _("%(a)s beat %(b)s") if a.place == 1 else _("%(a)s lost to %(b)s")
    return line % {"a": _team(a), "b": _team(b)}


def _in_order(result: Result) -> tuple[Side, ...]:
    sides = result.sides
    return tuple(sorted(sides, key=lambda side: side.place or 0)) if len(sides) > 2 else sides


def _team(side: Side) -> str:
    return " + ".join(player.name for player in side.players)


def _when(result: Result, zone: tzinfo) -> Text:
    if not result.played_at:
        return ""
    local = result.played_at.astimezone(zone)
    clock = time(local.hour, local.minute)
    # Midnight stands for a time that is not known.
    message = Message("%(date)s") if clock == time.min else _("%(date)s %(time)s")
    return message % {"date": local.date(), "time": clock}


def _games(result: Result) -> str:
    return write_games(result.games, "–")


def _round(result: Result) -> Text:
    is_bare_number = result.round.replace(".", "").isdecimal()
    return _("Round %(number)s") % {"number": result.round} if is_bare_number else result.round
