"""Gives a PGN's games as the rows of a spreadsheet, which are then judged as any others are."""

import re

from core.messages import gettext as _
from exchange.pgn.games import PgnGame, pgn_games
from exchange.sheets.reader.report import about_rows
from exchange.sheets.reader.tables import Table, check_height
from exchange.text import Lines

_HEADER = ("Date", "Event", "Round", "White", "Black", "Winner", "Ending", "Other tags and moves")
_TAGS_READ = ("date", "time", "utcdate", "utctime", "event", "round", "white", "black", "result")
_ALWAYS = range(_HEADER.index("White"), _HEADER.index("Ending") + 1)
_DRAWS = ("1/2-1/2", "½-½", "1/2", "0.5-0.5", "=-=")
# The standard has no result for a forfeit, so programs write their own.
_WHITE_BY_FORFEIT = ("+/-", "+-", "+--", "+:-", "1-0ff", "1f-0f")
_BLACK_BY_FORFEIT = ("-/+", "-+", "--+", "-:+", "0-1ff", "0f-1f")
_DOUBLE_FORFEITS = ("0-0", "-/-", "--", "---", "-:-", "0-0ff", "0f-0f")
_NEVER_BEGUN = ("unplayed", "forfeit", "default", "walkover")
# 2024.03.?? or 2024.??.??, where some programs write 00 or nothing. A time then says nothing.
_PARTIAL_DATE = re.compile(
    r"([12]\d{3})(?:\.(0[1-9]|1[0-2])(?:\.\?\?|\.00)?|\.(?:\?\?|00)(?:\.[\d?]{2})?)?( \d\d:.*)?"
)
_NO_DAY = _("The date has no day, so the game is put at the start of its month or year.")


def pgn_table(lines: Lines) -> Table:
    """Make a row of each game. A tag that no game has, such as the date, has no column."""
    rows, partly_dated = [], []
    for game in pgn_games(lines):
        rows.append(_row(game))
        check_height(len(rows))
        if _PARTIAL_DATE.fullmatch(_written_date(game)):
            partly_dated.append(len(rows))
    columns = [at for at in range(len(_HEADER)) if at in _ALWAYS or any(row[at] for row in rows)]
    return Table(
        lambda: ([row[at] for at in columns] for row in rows),
        len(rows),
        encoding=lines.encoding,
        has_teams=False,
        headers=tuple(_HEADER[at] for at in columns),
        notes=(about_rows(partly_dated, len(partly_dated), _NO_DAY),) if partly_dated else (),
    )


def _row(game: PgnGame) -> tuple[str, ...]:
    event, round_name = _tag(game, "event"), _tag(game, "round")
    white, black = _tag(game, "white"), _tag(game, "black")
    winner, ending = _winner_and_ending(game, white, black)
    # The import names the column that it does not read.
    others = [name for name in game.tags if name not in _TAGS_READ and _tag(game, name)]
    unread = ", ".join(others + ["moves"] * game.has_moves)
    # A row with nothing in it would be passed over, where it should be named.
    return _date(game), event, round_name, white, black, winner, ending or "played", unread


def _tag(game: PgnGame, name: str) -> str:
    """Read a tag. Question marks and hyphens stand for no value."""
    value = game.tags.get(name, "")
    return value if value.strip("?-.:") else ""


def _date(game: PgnGame) -> str:
    written = _written_date(game)
    partial = _PARTIAL_DATE.fullmatch(written)
    return f"{partial[1]}.{partial[2] or '01'}.01" if partial else written


def _written_date(game: PgnGame) -> str:
    utc_day, utc_time = _tag(game, "utcdate"), _tag(game, "utctime")
    day, time = _tag(game, "date"), _tag(game, "time")
    if utc_day and utc_time:
        return f"{utc_day} {utc_time} UTC"
    # Unknown seconds are written 19:30:??.
    return f"{day} {time.rstrip('?:')}".strip() if day else utc_day


def _winner_and_ending(game: PgnGame, white: str, black: str) -> tuple[str, str]:
    """Name the winner, so that neither `lowest_wins` nor a player called White misleads."""
    result = re.sub("[–—]", "-", "".join(game.tags.get("result", "").lower().split()))
    marker = game.marker.strip("*")
    result = "1/2-1/2" if result in _DRAWS else result.strip("*?") or marker
    if result in _DOUBLE_FORFEITS:
        return "", "double forfeit"
    if result in _WHITE_BY_FORFEIT + _BLACK_BY_FORFEIT:
        return white if result in _WHITE_BY_FORFEIT else black, "walkover"
    if marker not in ("", result):
        return f"{result} or {marker}", ""
    termination = _tag(game, "termination").lower()
    unplayed = termination in _NEVER_BEGUN or (termination == "abandoned" and not game.has_moves)
    winner = {"1-0": white, "0-1": black, "1/2-1/2": "draw"}.get(result, result)
    return winner, "walkover" if unplayed else ""
