"""Parameters that describe themselves, so that forms, commands and the tuner need no lists."""

from collections.abc import Mapping
from dataclasses import asdict, astuple, dataclass, field, fields, replace
from functools import cached_property
from typing import Any, ClassVar, Self, cast

import numpy as np

from core.errors import Refusal


@dataclass(frozen=True)
class Search:
    """Where the tuner looks: in log space when `low` is above 0, and evenly otherwise.

    With a `unit`, the bounds are multiples of that other parameter.
    """

    low: float
    high: float
    unit: str = ""


@dataclass(frozen=True)
class Parameter:
    name: str
    default: float
    label: str
    help: str
    low: float
    high: float
    whole: bool
    advanced: bool
    search: Search | None

    def clean(self, given: Any, key: str) -> float:
        """The number that was given as a number or as text, if it is within bounds."""
        try:
            value = float(given)
        except (TypeError, ValueError, OverflowError):
            value = np.nan
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            kind = "a whole number" if self.whole else "a number"
            message = f"{key} must be {kind} from {self.low:,.10g} to {self.high:,.10g}."
            raise Refusal(message, field=key)
        return value


def parameter(
    default: float,
    label: str,
    help: str,
    bounds: tuple[float, float],
    *,
    whole: bool = False,
    advanced: bool = True,
    search: Search | None = None,
) -> float:
    """Declare a field of a `Parameters` class."""
    low, high = bounds
    facts = {"label": label, "help": help, "low": low, "high": high}
    facts |= {"whole": whole, "advanced": advanced, "search": search}
    return field(default=default, metadata=facts)


@dataclass(frozen=True)
class Parameters:
    """A set of numbers, each checked against its bounds. They are named `KEY.NAME` to users."""

    key: ClassVar[str]

    def __post_init__(self) -> None:
        for each in self.parameters():
            value = each.clean(getattr(self, each.name), f"{self.key}.{each.name}")
            object.__setattr__(self, each.name, value)

    @classmethod
    def parameters(cls) -> list[Parameter]:
        return [Parameter(f.name, cast(float, f.default), **f.metadata) for f in fields(cls)]

    def values(self) -> dict[str, float]:
        return asdict(self)

    def changed(self, values: Mapping[str, Any]) -> Self:
        """A copy with these values, which may be text."""
        known = [each.name for each in fields(self)]
        for name in values:
            if name not in known:
                key = f"{self.key}.{name}"
                choices = [f"Choose from: {', '.join(known)}."]
                raise Refusal(f"There is no setting {key}.", field=key, details=choices)
        return replace(self, **values)

    @cached_property
    def record(self) -> Self:
        """The same fields as a NumPy record, which compiled code can read."""
        layout = [(each.name, np.float64) for each in fields(self)]
        return cast(Self, np.array([astuple(self)], layout)[0])
