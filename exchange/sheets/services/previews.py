"""Matches in the words and shapes that a preview and a command show."""

from datetime import tzinfo

from exchange.sheets.reader.reading import ReadMatch
from leagues.models.matches import OUTCOME_LABELS, Match
from leagues.rules.results import Outcome, Result, Side
from leagues.rules.scores import write_games

SIDES_SHOWN = 4


def match_for_page(match: ReadMatch, zone: tzinfo) -> dict[str, object]:
    result = match.result
    sides = _in_order(result)
    about = [match.discipline, result.event, _round(result), _games(result), _ending(result)]
    return {
        "row": match.row,
        "date": _time(result, zone),
        "sides": [
            {"name": _team(side), "place": side.place, "score": side.score}
            for side in sides[:SIDES_SHOWN]
        ],
        "more_sides": max(len(sides) - SIDES_SHOWN, 0),
        "at_home": result.first_side_at_home and len(sides) == 2,
        "rated": result.rated,
        "about": " · ".join(filter(None, about)),
    }


def match_in_words(result: Result, zone: tzinfo, *extras: str) -> str:
    """As in "Ana beat Ben, 2 Mar 2026, Final"."""
    details = [
        _outcome(result),
        _games(result),
        _ending(result).lower(),
        _time(result, zone),
        result.event,
        _round(result),
        f"{_team(result.sides[0])} at home" if result.first_side_at_home else "",
        "" if result.rated else "unrated",
    ]
    return ", ".join(filter(None, [*details, *extras]))


def _outcome(result: Result) -> str:
    sides = _in_order(result)
    if len(sides) > 2:
        named = [f"{side.place}. {_team(side)}" for side in sides[:SIDES_SHOWN]]
        more = len(sides) - SIDES_SHOWN
        return " ".join(named) + (f" and {more} more" if more > 0 else "")
    a, b = sides
    if a.score is not None and b.score is not None and (a.score != b.score or a.place == b.place):
        return f"{_team(a)} {a.score:.15g}–{b.score:.15g} {_team(b)}"
    verb = "drew with" if a.place == b.place else "beat" if a.place == 1 else "lost to"
    return f"{_team(a)} {verb} {_team(b)}"


def _in_order(result: Result) -> tuple[Side, ...]:
    sides = result.sides
    return tuple(sorted(sides, key=lambda side: side.place or 0)) if len(sides) > 2 else sides


def _team(side: Side) -> str:
    return " + ".join(player.name for player in side.players)


def _time(result: Result, zone: tzinfo) -> str:
    time = result.played_at and result.played_at.astimezone(zone)
    return f"{time.day} {time:%b %Y %H:%M}".removesuffix(" 00:00") if time else ""


def _games(result: Result) -> str:
    return write_games(result.games, "–")


def _ending(result: Result) -> str:
    return "" if result.outcome is Outcome.PLAYED else OUTCOME_LABELS[result.outcome]


def _round(result: Result) -> str:
    return Match(round=result.round).round_name
