"""Parameters that describe themselves, so that forms, commands and the tuner need no lists."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, field, fields, replace
from functools import cache, cached_property
from typing import Any, ClassVar, Self, cast

import numpy as np

from core.errors import Refusal
from core.messages import Text
from core.messages import gettext as _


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
    label: Text
    help: Text
    low: float
    high: float
    whole: bool
    advanced: bool
    search: Search | None

    def clean(self, given: Any, key: str) -> float:
        """Return the number that was given as a number or as text, if it is within bounds."""
        try:
            value = float(given)
        except (TypeError, ValueError, OverflowError):
            value = np.nan
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            message = (
                _("%(key)s must be a whole number from %(low)s to %(high)s.")
                if self.whole
                else _("%(key)s must be a number from %(low)s to %(high)s.")
            )
            bounds = {"low": _int_if_whole(self.low), "high": _int_if_whole(self.high)}
            raise Refusal(message % {"key": key, **bounds}, field=key)
        return value


def parameter(
    default: float,
    label: Text,
    help: Text,
    bounds: tuple[float, float],
    *,
    whole: bool = False,
    advanced: bool = True,
    search: Search | None = None,
) -> float:
    """Declare a field of a `Parameters` class."""
    low, high = bounds
    facts: dict[str, Any] = {"label": label, "help": help, "low": low, "high": high}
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
    @cache
    def parameters(cls) -> tuple[Parameter, ...]:
        return tuple(
            Parameter(f.name, cast(float, f.default), **f.metadata)
            for f in fields(cls)
            if f.metadata
        )

    def values(self) -> dict[str, float]:
        return {each.name: getattr(self, each.name) for each in self.parameters()}

    def changed(self, values: Mapping[str, Any]) -> Self:
        """Return a copy with these values, which may be text."""
        known = list(self.values())
        for name in values:
            if name not in known:
                raise unknown_setting(f"{self.key}.{name}", known)
        return replace(self, **values)

    @cached_property
    def record(self) -> Self:
        """The same fields as a NumPy record, which compiled code can read."""
        layout = [(each.name, np.float64) for each in fields(self)]
        return cast(Self, np.array([astuple(self)], layout)[0])


def unknown_setting(key: str, known: list[str]) -> Refusal:
    return Refusal(
        _("There is no setting %(key)s.") % {"key": key},
        field=key,
        details=[_("Choose from: %(choices)s.") % {"choices": known}],
    )


def _int_if_whole(bound: float) -> float:
    """Make a whole bound an int, which a message writes with thousands separators."""
    return int(bound) if bound == int(bound) else bound
