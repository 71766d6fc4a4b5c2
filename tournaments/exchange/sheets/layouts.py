"""Works out which shape a sheet has, and which column holds each field."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from core.errors import Refusal
from tournaments.exchange.sheets import headers as known
from tournaments.exchange.sheets.tables import quoted

RESULT_FIELDS = {
    "date": "Date",
    "time": "Time of day",
    "side_a": "Side A",
    "side_b": "Side B",
    "score_a": "Score of A",
    "score_b": "Score of B",
    "score": "Score",
    "partner_a": "Partner in A",
    "partner_b": "Partner in B",
    "winner": "Winner",
    "loser": "Loser",
    "result": "Result for A",
    "match": "Match number",
    "player": "Player",
    "place": "Place",
    "side": "Team in the match",
    "weight": "Share played",
    "match_weight": "Weight of the match",
    "event": "Event",
    "discipline": "Discipline",
    "neutral": "Neutral ground",
    "rated": "Rated",
}
PLAYER_FIELDS = {
    "name": "Name",
    "surname": "Surname",
    "elo": "Starting Elo",
    "mu": "Starting mu",
    "sigma": "Starting sigma",
}
_LABELS = RESULT_FIELDS | PLAYER_FIELDS


class Shape(Enum):
    SIDES = auto()
    WINNERS = auto()
    PARTICIPANTS = auto()
    PLAYERS = auto()


@dataclass(frozen=True)
class Layout:
    shape: Shape
    headers: Sequence[str]
    columns: Mapping[str, int]
    # What keeps the sheet from being read, if anything does.
    problem: str = ""

    @property
    def missing_fields(self) -> str:
        """By the names that the command takes."""
        return _missing(self.shape, self.columns, str)

    @property
    def says_home_and_away(self) -> bool:
        side_a = self.headers[self.columns["side_a"]] if "side_a" in self.columns else ""
        return bool(re.search("home|heim", side_a, re.IGNORECASE))


# Given a row that may be the header, and the columns that the organiser chose for some fields.
LayoutFinder = Callable[[Sequence[str], Mapping[str, str]], Layout]

# Each shape needs, for every entry, all the fields of one of its alternatives.
_NEEDS: dict[Shape, list[list[str]]] = {
    Shape.SIDES: [["side_a"], ["side_b"], ["score_a and score_b", "score", "winner", "result"]],
    Shape.WINNERS: [["winner"], ["loser"]],
    Shape.PARTICIPANTS: [["match"], ["player"], ["place", "score"]],
    Shape.PLAYERS: [["name"]],
}


def results_layout(headers: Sequence[str], chosen: Mapping[str, str]) -> Layout:
    _check_fields(chosen, RESULT_FIELDS)
    layouts = [
        _sides_layout(headers, chosen),
        _layout(Shape.WINNERS, known.WINNERS, headers, chosen),
        _layout(Shape.PARTICIPANTS, known.PARTICIPANTS, headers, chosen),
    ]

    def merit(layout: Layout) -> tuple[int, bool, int]:
        choices_used = sum(field in layout.columns for field in chosen)
        return choices_used, not layout.problem, 0 if not layout.problem else len(layout.columns)

    return max(layouts, key=merit)


def players_layout(headers: Sequence[str], chosen: Mapping[str, str]) -> Layout:
    _check_fields(chosen, PLAYER_FIELDS)
    return _layout(Shape.PLAYERS, known.PLAYERS, headers, chosen)


def _sides_layout(headers: Sequence[str], chosen: Mapping[str, str]) -> Layout:
    keys = known.header_keys(headers)
    doubles = any(map(known.THIRD_PLAYER.fullmatch, keys))
    patterns = known.NUMBERED_DOUBLES if doubles else known.SIDES
    layout = _layout(Shape.SIDES, patterns, headers, chosen)
    columns, problem = dict(layout.columns), layout.problem
    # Beside a score, a column called Result only repeats it, in words that may be anyone's.
    if columns.keys() & {"score", "score_a", "score_b"} and not chosen.get("result"):
        columns.pop("result", None)
    crowded = any(map(known.THIRD_SIDE.fullmatch, keys)) or (doubles and "partner_b" not in columns)
    if crowded and not chosen.get("side_b"):
        problem = (
            "These rows seem to hold more than two sides. "
            "Give each player a row, with the columns match, player, and place or score."
        )
    return Layout(Shape.SIDES, headers, columns, problem or _problem(Shape.SIDES, columns))


def _layout(
    shape: Shape, patterns: known.Patterns, headers: Sequence[str], chosen: Mapping[str, str]
) -> Layout:
    named = {field: name for field, name in chosen.items() if name and field in patterns}
    found = {field: _column_called(name, headers) for field, name in named.items()}
    columns = {field: column for field, column in found.items() if column is not None}
    unchosen = {field: patterns[field] for field in patterns if field not in chosen}
    columns |= known.recognise(known.header_keys(headers), unchosen, taken=columns.values())
    if absent := [name for field, name in named.items() if field not in columns]:
        return Layout(shape, headers, columns, f"No column is called {quoted(absent[0])}.")
    return Layout(shape, headers, columns, _problem(shape, columns))


def _column_called(name: str, headers: Sequence[str]) -> int | None:
    """By its header, or by its number: `3`, or `#3` where a header might be called 3."""
    spellings: list[Callable[[str], str]] = [str.strip, known.header_key]
    for spell in [] if re.fullmatch(r"#\d+", name) else spellings:
        for column, header in enumerate(headers):
            if spell(header) == spell(name) != "":
                return column
    if (number := re.fullmatch(r"#?(\d{1,5})", name)) and 1 <= int(number[1]) <= len(headers):
        return int(number[1]) - 1
    return None


def _problem(shape: Shape, columns: Mapping[str, int]) -> str:
    missing = _missing(shape, columns, lambda field: f"“{_LABELS[field]}”")
    return f"No column was found for {missing}." if missing else ""


def _missing(shape: Shape, columns: Mapping[str, int], name: Callable[[str], str]) -> str:
    needs = ([fields.split(" and ") for fields in need] for need in _NEEDS[shape])
    return "; ".join(
        ", or ".join(" and ".join(map(name, fields)) for fields in alternatives)
        for alternatives in needs
        if not any(columns.keys() >= set(fields) for fields in alternatives)
    )


def _check_fields(chosen: Mapping[str, str], fields: Mapping[str, str]) -> None:
    for field in chosen:
        if field not in fields:
            message = f"{quoted(field)} is not a field. The fields are {', '.join(fields)}."
            raise Refusal(message, field="columns")
