"""The pure packages' dataclasses as JSON, for jobs and database rows, and back again."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

Value = TypeVar("Value")

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def dump(value: object) -> Any:
    return _adapter(Any).dump_python(value, mode="json")


def load(kind: type[Value], stored: Any) -> Value:
    return _adapter(kind).validate_python(stored)
