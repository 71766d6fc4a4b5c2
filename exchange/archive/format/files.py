"""An archive as bytes: writing it a record at a time, and reading it with every shape checked."""

import json
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import IO, Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from core.errors import Conflict, Refusal
from exchange.archive.format.document import FORMAT, VERSION, MatchRecord

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_EXACTLY = ConfigDict(extra="forbid", allow_inf_nan=False)
_ELSEWHERE = "A spreadsheet, or a tournament from another tool, is imported into a league."


class Damaged(Refusal):
    def __init__(self, where: str, fault: str) -> None:
        message = f"The archive is damaged, so nothing was imported. At {where}: {fault}"
        super().__init__(message, field="file")


def write_archive(file: IO[bytes], parts: Mapping[str, object]) -> None:
    """A part that is an iterator becomes a list with a line for each record."""
    file.write(f'{{"format": "{FORMAT}", "version": {VERSION}'.encode())
    for name, part in parts.items():
        file.write(f',\n"{name}": '.encode())
        if isinstance(part, Iterator):
            file.write(b"[")
            for index, record in enumerate(part):
                file.write((b",\n" if index else b"\n") + _as_json(record))
            file.write(b"\n]")
        else:
            file.write(_as_json(part))
    file.write(b"}\n")


def open_archive(data: bytes) -> tuple[int, dict[str, Any]]:
    """An archive's version, and its parts by name, unchecked. Each match is for `read_match`."""
    try:
        parts = json.loads(data, object_pairs_hook=_read_object)
    except UnicodeDecodeError:
        message = "This is not a league archive, which is JSON saved as UTF-8."
        raise Refusal(message, field="file", details=[_ELSEWHERE]) from None
    except json.JSONDecodeError as error:
        if FORMAT in error.doc[:1000]:
            raise Damaged(f"line {error.lineno:,}", "It is cut short, or is not JSON.") from None
        parts = None
    except (ValueError, RecursionError):  # A number of thousands of digits, or as many brackets.
        parts = None
    if not isinstance(parts, dict) or parts.pop("format", None) != FORMAT:
        raise Refusal("This is not a league archive.", field="file", details=[_ELSEWHERE])
    return _checked_version(parts.pop("version", None)), parts


def read_as(kind: type[Value], stored: Any, *path: str) -> Value:
    try:
        return _reader(kind).validate_python((stored,))[0]
    except ValidationError as error:
        fault = error.errors()[0]
        steps = [*path, *fault["loc"][1:]]
        where = ", ".join(f"no. {s + 1}" if isinstance(s, int) else s[:50] for s in steps)
        is_unknown = fault["type"] == "unexpected_keyword_argument"
        wording = "No such field" if is_unknown else fault["msg"].removeprefix("Value error, ")
        raise Damaged(where or "the top", f"{wording.rstrip('.')}.") from None


def read_match(stored: Any, number: int) -> MatchRecord:
    if isinstance(stored, MatchRecord):  # An upgrade has read it already.
        return stored
    unpacked = json.loads(stored) if isinstance(stored, bytes) else stored
    return read_as(MatchRecord, unpacked, "matches", f"no. {number}")


@contextmanager
def faults_at(where: str) -> Iterator[None]:
    """Say which part of the archive a rule has refused."""
    try:
        yield
    except (Damaged, Conflict):
        raise
    except Refusal as refusal:
        raise Damaged(where, " ".join([refusal.message, *refusal.details])) from None


def look_up(known: Mapping[Key, Value], key: Key, what: str) -> Value:
    if key not in known:
        raise Refusal(f"There is no {what} {key!r}.")
    return known[key]


def check_distinct(values: Iterable[Hashable], what: str) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise Refusal(f"The {what} {value!r} is there twice.")
        seen.add(value)


def _read_object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | bytes:
    record = dict(pairs)
    if len(record) < len(pairs):  # JSON's reader would keep the last and drop the others.
        with faults_at(f"the record that starts with {pairs[0][0][:50]!r}"):
            check_distinct((name for name, _ in pairs), "field")
    # Matches are the bulk of an archive, and as objects they take ten times the room.
    return json.dumps(record).encode() if "played_at" in record and "sides" in record else record


def _checked_version(version: object) -> int:
    if type(version) is not int or version < 1:
        raise Damaged("version", "It should be a whole number from 1.")
    if version > VERSION:
        raise Refusal(
            f"This archive is from a newer Tiltyard. It is of version {version}, and this site "
            f"reads up to version {VERSION}. Upgrade the site, and try again.",
            field="file",
        )
    return version


def _as_json(record: object) -> bytes:
    return _writer(type(record)).dump_json(record, exclude_defaults=True)


_writer: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
# A dataclass takes its configuration from whatever holds it.
_reader: Callable[[Any], TypeAdapter[Any]] = cache(
    lambda kind: TypeAdapter(tuple[kind], config=_EXACTLY)  # type: ignore[valid-type]
)
