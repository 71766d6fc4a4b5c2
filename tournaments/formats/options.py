"""The formats, and the options of a stage, checked as they arrive."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any

from core.errors import Refusal
from tournaments.formats.scoring import PRESETS, ROUND_ROBIN_PRESETS, Scoring

MAX_ENTRANTS = 4096
MAX_ROUND_ROBIN = 128
MAX_STAGES = 5
MAX_ROUNDS = 50
MAX_HEAT = 64
MAX_THROUGH = 16
MAX_BEST_OF = 99
MAX_PLACE_POINTS = 1000
# Besides its number, a round can be named in `best_of_rounds` by how far it is from the end.
ROUNDS_FROM_THE_END = ("final", "semi_final", "quarter_final")


class Format(StrEnum):
    SINGLE_ELIMINATION = "single_elimination"
    DOUBLE_ELIMINATION = "double_elimination"
    ROUND_ROBIN = "round_robin"
    SWISS = "swiss"
    DUTCH = "dutch"
    HEATS = "heats"

    @property
    def label(self) -> str:
        special = {Format.DUTCH: "FIDE Dutch Swiss", Format.HEATS: "Free-for-all heats"}
        return special.get(self, self.replace("_", " ").capitalize())

    @property
    def is_elimination(self) -> bool:
        return self in (Format.SINGLE_ELIMINATION, Format.DOUBLE_ELIMINATION)

    @property
    def is_swiss(self) -> bool:
        return self in (Format.SWISS, Format.DUTCH)

    @property
    def has_standings(self) -> bool:
        return self.is_swiss or self is Format.ROUND_ROBIN

    @property
    def presets(self) -> Mapping[str, Scoring]:
        """What each preset's name means in this format. A stage stores only the meaning."""
        return ROUND_ROBIN_PRESETS if self is Format.ROUND_ROBIN else PRESETS


_SERIES = ("best_of", "best_of_rounds")
OPTIONS_OF: dict[Format, tuple[str, ...]] = {
    Format.SINGLE_ELIMINATION: ("third_place", *_SERIES, "advance"),
    Format.DOUBLE_ELIMINATION: ("second_final", *_SERIES, "advance"),
    Format.ROUND_ROBIN: ("groups", "meetings", "scoring", *_SERIES, "advance"),
    Format.SWISS: ("rounds", "scoring", *_SERIES, "advance"),
    Format.DUTCH: ("rounds", "scoring", "top_seed_white", "advance"),
    Format.HEATS: ("heat_size", "through", "rounds", "place_points", "advance"),
}
_RANGES = {
    "groups": (1, MAX_ENTRANTS // 2),
    "meetings": (1, 2),
    "rounds": (1, MAX_ROUNDS),
    "heat_size": (3, MAX_HEAT),
    "through": (1, MAX_THROUGH),
    "advance": (1, MAX_ENTRANTS),
}


@dataclass(frozen=True)
class Options:
    """How one stage is played. `OPTIONS_OF` says which options each format reads."""

    format: Format
    third_place: bool = False
    second_final: bool = True
    groups: int = 1
    meetings: int = 1
    # Swiss: enough to find a winner, if unset. Heats: knock-out down to a final, if unset.
    rounds: int | None = None
    top_seed_white: bool = True
    heat_size: int = 4
    through: int = 2
    # If unset, one point for last place in a full heat and one more for each place above it.
    place_points: tuple[float, ...] = ()
    best_of: int = 1
    best_of_rounds: Mapping[str, int] = field(default_factory=dict)
    scoring: Scoring = PRESETS["standard"]
    # How many of each group go on, when another stage follows.
    advance: int = 2

    @classmethod
    def parse(cls, format_name: str, given: Mapping[str, Any] | None = None) -> "Options":
        """Options from JSON or a form. One that is left out, or null, takes its default."""
        if format_name not in tuple(Format):
            raise Refusal(f"The format must be one of: {', '.join(Format)}.", field="format")
        chosen = Format(format_name)
        values: dict[str, Any] = {"scoring": PRESETS["chess"]} if chosen is Format.DUTCH else {}
        for name, value in (given or {}).items():
            if name not in OPTIONS_OF[chosen]:
                known = ", ".join(OPTIONS_OF[chosen])
                message = f"{chosen.label} has no option {name!r}. Its options are: {known}."
                raise Refusal(message, field="options")
            if value is not None:
                values[name] = _checked(name, value, chosen)
        options = cls(chosen, **values)
        if options.through >= options.heat_size:
            raise Refusal("Fewer must go through than a heat holds.", field="through")
        return options

    def as_json(self) -> dict[str, Any]:
        """What `parse` takes to give these options again."""
        values = {option.name: getattr(self, option.name) for option in fields(self)}
        values |= {"scoring": self.scoring.as_json(), "place_points": list(self.place_points)}
        return {name: values[name] for name in OPTIONS_OF[self.format]}

    @property
    def is_knockout(self) -> bool:
        """Whether the stage puts entrants out as it goes, and so has a bracket."""
        return self.format.is_elimination or (self.format is Format.HEATS and not self.rounds)

    def points_for(self, place: int) -> float:
        """What a place in a heat is worth."""
        scale = self.place_points or range(self.heat_size, 0, -1)
        return scale[place - 1] if place <= len(scale) else 0


def check_field_size(entrants: int) -> None:
    if entrants > MAX_ENTRANTS:
        raise Refusal(f"A tournament has at most {MAX_ENTRANTS:,} entrants.", field="entrants")


def check_sequence(stages: Sequence[Options]) -> None:
    """Refuse stages that could not follow one another, whoever enters."""
    if not 1 <= len(stages) <= MAX_STAGES:
        raise Refusal(f"A tournament has from 1 to {MAX_STAGES} stages.", field="stages")
    if any(stage.groups * stage.advance < 2 for stage in stages[:-1]):
        raise Refusal("At least two must go on to the next stage.", field="advance")


def _checked(name: str, value: Any, played_as: Format) -> Any:
    match name:
        case "best_of":
            return series_length(value, name)
        case "best_of_rounds":
            return _series_by_round(value)
        case "place_points":
            return _place_points(value)
        case "scoring":
            return _scoring(value, played_as.presets)
        case _ if name in _RANGES:
            return _whole_number(value, name, *_RANGES[name])
    if not isinstance(value, bool):
        raise Refusal(f"The option {name} must be true or false.", field=name)
    return value


def _whole_number(value: Any, name: str, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        message = f"The option {name} must be a whole number from {least} to {most:,}."
        raise Refusal(message, field=name)
    return value


def series_length(value: Any, name: str) -> int:
    if _whole_number(value, name, 1, MAX_BEST_OF) % 2 == 0:
        raise Refusal("A series is the best of an odd number of games.", field=name)
    return value


def _series_by_round(value: Any) -> dict[str, int]:
    rounds = {*ROUNDS_FROM_THE_END, *map(str, range(1, 2 * MAX_ROUND_ROBIN + 1))}
    if not isinstance(value, Mapping) or not all(str(key) in rounds for key in value):
        message = f"Name each round by its number, or as {', '.join(ROUNDS_FROM_THE_END)}."
        raise Refusal(message, field="best_of_rounds")
    return {str(key): series_length(games, "best_of_rounds") for key, games in value.items()}


def _place_points(value: Any) -> tuple[float, ...]:
    if (
        not isinstance(value, list | tuple)
        or len(value) > MAX_HEAT
        or not all(type(p) in (int, float) and 0 <= p <= MAX_PLACE_POINTS for p in value)
        or list(value) != sorted(value, reverse=True)
    ):
        message = f"List the points from first place down, each from 0 to {MAX_PLACE_POINTS:,}."
        raise Refusal(message, field="place_points")
    return tuple(value)


def _scoring(value: Any, presets: Mapping[str, Scoring]) -> Scoring:
    if isinstance(value, str) and value in presets:
        return presets[value]
    if isinstance(value, dict):
        return Scoring.from_json(value)
    message = f"Scoring is one of {', '.join(presets)}, or points and tie-breaks of your own."
    raise Refusal(message, field="scoring")
