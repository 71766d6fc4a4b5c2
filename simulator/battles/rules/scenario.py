"""A scenario and its file format: two sides of characters, checked field by field."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

from django.utils.translation import gettext_lazy, pgettext_lazy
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
from core.messages import Message, Text, join
from core.messages import gettext as _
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
STATISTICS = {
    "attack": pgettext_lazy("a character's statistic", "Attack"),
    "defence": pgettext_lazy("a character's statistic", "Defence"),
    "hp": gettext_lazy("HP"),
    "points": pgettext_lazy("a character's statistic", "Points"),
}

Location = tuple[int | str, ...]


class InvalidScenario(Refusal):
    """Every fault of a scenario, by the path to its field: `sides[0].characters[2].hp`."""

    def __init__(self, faults: dict[str, Text]) -> None:
        details = [join(": ", [path, fault]) if path else fault for path, fault in faults.items()]
        super().__init__(_("This scenario cannot be played."), details=details)
        self.faults = faults


def _whole(low: int, high: int) -> PlainValidator:
    def check(value: object) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, str) and re.fullmatch("[0-9]{1,7}", value):
            raise ValueError(_("Give a whole number, without quotation marks."))
        if type(value) is not int or not low <= value <= high:
            message = _("Give a whole number from %(low)s to %(high)s.")
            raise ValueError(message % {"low": low, "high": high})
        return value

    return PlainValidator(check)


def _length(low: int, high: int, message: Message) -> BeforeValidator:
    def check(value: object) -> object:
        if not isinstance(value, list | tuple) or not low <= len(value) <= high:
            raise ValueError(message % {"low": low, "high": high})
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
        message = _("Use plain text of at most %(most)d characters.")
        raise ValueError(message % {"most": MAX_DESCRIPTION})
    return text


def _check_version(version: object) -> int:
    if isinstance(version, bool) or version != FORMAT_VERSION:
        message = _("This Tiltyard reads version %(version)d of the format.")
        raise ValueError(message % {"version": FORMAT_VERSION})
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
        tuple[Multiplier, ...],
        _length(1, MAX_MULTIPLIERS, _("List %(low)d to %(high)d multipliers.")),
    ]
    defence_multiplier: Multiplier
    characters: Annotated[
        tuple[Character, ...], _length(1, MAX_CHARACTERS, _("List %(low)d to %(high)d characters."))
    ]


class Scenario(_ScenarioModel):
    """Any two sides make a scenario, and the first of them moves first."""

    version: Annotated[int, PlainValidator(_check_version)] = FORMAT_VERSION
    name: Name
    description: Annotated[str, AfterValidator(_check_description)] = ""
    max_turns: Annotated[int, _whole(1, MAX_TURNS)]
    sides: Annotated[tuple[BattleSide, BattleSide], _length(2, 2, _("List 2 sides."))]

    def document(self) -> dict[str, Any]:
        """The scenario as it stands in a file."""
        return self.model_dump(mode="json")


def read_scenario(content: bytes) -> Scenario:
    """Read the scenario in a JSON file."""
    if len(content) > MAX_FILE_BYTES:
        message = _("A scenario file can have at most %(most)s bytes.")
        raise Refusal(message % {"most": MAX_FILE_BYTES})
    try:
        document = json.loads(decode(content))
    except json.JSONDecodeError as error:
        message = _(
            "This is not a JSON file: it cannot be read from line %(line)d, column %(column)d."
        )
        raise Refusal(message % {"line": error.lineno, "column": error.colno}) from error
    except RecursionError as error:
        raise Refusal(_("This is not a scenario: its brackets are nested too deeply.")) from error
    except ValueError as error:  # Python reads no number of thousands of digits.
        raise Refusal(_("This is not a scenario: one of its numbers is far too long.")) from error
    return parse_scenario(document)


def parse_scenario(document: object) -> Scenario:
    """Check a document, and return its scenario. A refusal lists all that is wrong."""
    try:
        scenario = Scenario.model_validate(document)
    except ValidationError as error:
        faults = {field_path(fault["loc"]): _wording(fault) for fault in error.errors()}
        raise InvalidScenario(faults) from error
    if repeats := dict(_repeated_names(scenario)):
        raise InvalidScenario(repeats)
    return scenario


def _repeated_names(scenario: Scenario) -> Iterator[tuple[str, Text]]:
    """Find sides or characters that share a name, as a log tells them apart by name alone."""
    first, second = scenario.sides
    if name_key(first.name) == name_key(second.name):
        yield "sides[1].name", _("Both sides are named %(name)s.") % {"name": second.name}
    seen = set()
    for side_number, side in enumerate(scenario.sides):
        for number, character in enumerate(side.characters):
            if name_key(character.name) in seen:
                path = f"sides[{side_number}].characters[{number}].name"
                message = _("Another character is already named %(name)s.")
                yield path, message % {"name": character.name}
            seen.add(name_key(character.name))


_WORDINGS = {
    "missing": _("This field is missing."),
    "extra_forbidden": _("A scenario has no such field."),
    "string_type": _("Give text."),
    "model_type": _("Give an object with named fields."),
}


def _wording(fault: ErrorDetails) -> Text:
    if fault["type"] == "value_error":
        return fault["ctx"]["error"].args[0]
    return _WORDINGS.get(fault["type"], fault["msg"])


def field_path(location: Location) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in location)
    return "".join(steps).removeprefix(".")
