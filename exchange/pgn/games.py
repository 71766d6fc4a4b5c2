"""Splits a PGN into games, and reads each game's tag pairs. The moves are passed over."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from core.errors import Refusal
from core.messages import gettext as _

_HEAD_LINES = 100
# In a CSV that has a column of PGNs, the quotation marks are doubled.
_USUAL_TAG = re.compile(r'\s*\[\s*(Event|Site|Date|Round|White|Black|Result)\s*"([^"]|"\s*\])')
_TOKEN = re.compile(
    r"""
    # Many programs leave a quotation mark inside a value unescaped.
    (^\s*)? \[ \s* (?P<name>\w{1,255}) \s* "(?P<value>.{0,2000}?)" \s* \]
    | (?P<broken_tag> ^\s*\[\s*[A-Za-z] | \[\w+\s+" )
    | \{ [^}]* \} | ;.* | (?P<open_comment> \{.* )
    | (?P<marker> (?<![\w-]) (1-0|0-1|1/2-1/2) (?![\w-]) | \* )
    | (?P<move> (?<!\d) \d{1,3} \. )
    """,
    re.VERBOSE,
)
_ESCAPED = re.compile(r'\\(["\\])')


@dataclass
class PgnGame:
    """One game. `tags` are named in lower case, and `marker` is the result after the moves."""

    tags: dict[str, str] = field(default_factory=dict)
    has_moves: bool = False
    marker: str = ""


def is_pgn(lines: Iterable[str]) -> bool:
    return any(map(_USUAL_TAG.match, islice(lines, _HEAD_LINES)))


def pgn_games(lines: Iterable[str]) -> Iterator[PgnGame]:
    reader = _GameReader()
    for number, line in enumerate(lines, start=1):
        # Files that were joined end to end keep their byte-order marks.
        yield from reader.read(number, line.lstrip("\ufeff"))
    if reader.game != PgnGame():
        yield reader.game


class _GameReader:
    """Gives each game when the next one begins."""

    def __init__(self) -> None:
        self.game = PgnGame()
        self._in_comment = False
        self._after_blank = False

    def read(self, number: int, line: str) -> Iterator[PgnGame]:
        after_blank, self._after_blank = self._after_blank, not line.strip()
        # A comment that is never closed must not swallow the games after it.
        if _USUAL_TAG.match(line) and (after_blank or line.startswith("[Event")):
            self._in_comment = False
        if self._in_comment:
            _comment, closed, line = line.partition("}")
            self._in_comment = not closed
        elif line.startswith("%"):
            return
        for token in _TOKEN.finditer(line):
            if self._begins_a_game(token):
                yield self.game
                self.game = PgnGame(has_moves=bool(token["move"]))
            self._take(number, token)

    def _begins_a_game(self, token: re.Match[str]) -> bool:
        game = self.game
        if token["name"]:
            # A list of results has no moves between its games, so a second White begins the next.
            repeated = token["name"].lower() in game.tags and _USUAL_TAG.match(token[0])
            return bool(game.has_moves or game.marker or repeated)
        return bool(token["move"] and game.marker)

    def _take(self, number: int, token: re.Match[str]) -> None:
        game = self.game
        if token["name"]:
            game.tags[token["name"].lower()] = _ESCAPED.sub(r"\1", token["value"]).strip()
        elif token["broken_tag"]:
            message = _('Line %(line)d of this PGN should hold a tag pair, such as [White "Ana"].')
            raise Refusal(message % {"line": number}, field="file")
        elif token["open_comment"]:
            self._in_comment = True
        # Text above the first tag is a title, whatever numbers it has.
        elif game.tags or game.has_moves:
            game.has_moves |= bool(token["move"])
            game.marker = token["marker"] or game.marker
