"""A scenario and its file format: two sides of characters, checked field by field."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainValidator,
    ValidationError,
)
from pydantic_core import ErrorDetails

from core.errors import Refusal
from exchange.text import decode
from leagues.rules.names import name_key, tidy_name

FORMAT_VERSION = 1
MAX_FILE_BYTES = 100_000
MAX_CHARACTERS = 16
MAX_MULTIPLIERS = 8
MAX_MULTIPLIER = 1000
MAX_STATISTIC = 1_000_000
MAX_TURNS = 1000
MAX_DESCRIPTION = 500
STATISTICS = {"attack": "Attack", "defence": "Defence", "hp": "HP", "points": "Points"}

Location = tuple[int | str, ...]


class InvalidScenario(Refusal):
    """Every fault of a scenario, by the path to its field: `sides[0].characters[2].hp`."""

    def __init__(self, faults: dict[str, str]) -> None:
        details = [f"{path}: {fault}" if path else fault for path, fault in faults.items()]
        super().__init__("This scenario cannot be played.", details=details)
        self.faults = faults


def _whole(low: int, high: int) -> PlainValidator:
    def check(value: object) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, str) and re.fullmatch("[0-9]{1,7}", value):
            raise ValueError("Give a whole number, without quotation marks.")
        if type(value) is not int or not low <= value <= high:
            raise ValueError(f"Give a whole number from {low:,} to {high:,}.")
        return value

    return PlainValidator(check)


def _list_of(things: str, low: int, high: int) -> BeforeValidator:
    def check(value: object) -> object:
        if not isinstance(value, list | tuple) or not low <= len(value) <= high:
            raise ValueError(f"List {low if low == high else f'{low} to {high}'} {things}.")
        return value

    return BeforeValidator(check)


def _check_name(typed: str) -> str:
    try:
        return tidy_name(typed)
    except Refusal as refusal:
        raise ValueError(refusal.message) from refusal


def _check_description(typed: str) -> str:
    text = " ".join(typed.split())
    if len(text) > MAX_DESCRIPTION or any(ord(c) < 32 or "\ud800" <= c <= "\udfff" for c in text):
        raise ValueError(f"Use plain text of at most {MAX_DESCRIPTION} characters.")
    return text


def _check_version(version: object) -> int:
    if isinstance(version, bool) or version != FORMAT_VERSION:
        raise ValueError(f"This Tiltyard reads version {FORMAT_VERSION} of the format.")
    return FORMAT_VERSION


Name = Annotated[str, AfterValidator(_check_name)]
Statistic = Annotated[int, _whole(0, MAX_STATISTIC)]
Multiplier = Annotated[int, _whole(0, MAX_MULTIPLIER)]


class _ScenarioModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Character(_ScenarioModel):
    name: Name
    attack: Statistic
    defence: Statistic
    hp: Annotated[int, _whole(1, MAX_STATISTIC)]
    points: Statistic


class BattleSide(_ScenarioModel):
    name: Name
    attack_multipliers: Annotated[
        tuple[Multiplier, ...], _list_of("multipliers", 1, MAX_MULTIPLIERS)
    ]
    defence_multiplier: Multiplier
    characters: Annotated[tuple[Character, ...], _list_of("characters", 1, MAX_CHARACTERS)]


class Scenario(_ScenarioModel):
    """Any two sides make a scenario, and the first of them moves first."""

    version: Annotated[int, PlainValidator(_check_version)] = FORMAT_VERSION
    name: Name
    description: Annotated[str, AfterValidator(_check_description)] = ""
    max_turns: Annotated[int, _whole(1, MAX_TURNS)]
    sides: Annotated[tuple[BattleSide, BattleSide], _list_of("sides", 2, 2)]

    def document(self) -> dict[str, Any]:
        """The scenario as it stands in a file."""
        return self.model_dump(mode="json")


def read_scenario(content: bytes) -> Scenario:
    """The scenario in a JSON file."""
    if len(content) > MAX_FILE_BYTES:
        raise Refusal(f"A scenario file can have at most {MAX_FILE_BYTES:,} bytes.")
    try:
        document = json.loads(decode(content))
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"This is not a JSON file: it cannot be read from {where}.") from error
    except RecursionError as error:
        raise Refusal("This is not a scenario: its brackets are nested too deeply.") from error
    except ValueError as error:  # Python reads no number of thousands of digits.
        raise Refusal("This is not a scenario: one of its numbers is far too long.") from error
    return parse_scenario(document)


def parse_scenario(document: object) -> Scenario:
    """The scenario that a document describes, or a refusal that lists all that is wrong."""
    try:
        scenario = Scenario.model_validate(document)
    except ValidationError as error:
        faults = {field_path(fault["loc"]): _wording(fault) for fault in error.errors()}
        raise InvalidScenario(faults) from error
    if repeats := dict(_repeated_names(scenario)):
        raise InvalidScenario(repeats)
    return scenario


def _repeated_names(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """A log tells who hit whom by name alone, so no two sides or characters may share one."""
    first, second = scenario.sides
    if name_key(first.name) == name_key(second.name):
        yield "sides[1].name", f"Both sides are named {second.name}."
    seen = set()
    for side_number, side in enumerate(scenario.sides):
        for number, character in enumerate(side.characters):
            if name_key(character.name) in seen:
                path = f"sides[{side_number}].characters[{number}].name"
                yield path, f"Another character is already named {character.name}."
            seen.add(name_key(character.name))


_WORDINGS = {
    "missing": "This field is missing.",
    "extra_forbidden": "A scenario has no such field.",
    "string_type": "Give text.",
    "model_type": "Give an object with named fields.",
}


def _wording(fault: ErrorDetails) -> str:
    if fault["type"] == "value_error":
        return str(fault["ctx"]["error"])
    return _WORDINGS.get(fault["type"], fault["msg"])


def field_path(location: Location) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in location)
    return "".join(steps).removeprefix(".")
