"""An archive as bytes: writing it a record at a time, and reading it with every shape checked."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import IO, Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from core.errors import Refusal
from core.messages import Text
from core.messages import gettext as _
from exchange.archive.format.document import FORMAT, VERSION, MatchRecord
from exchange.archive.format.faults import Damaged, PathStep, check_distinct, faults_at

Value = TypeVar("Value")

_EXACTLY = ConfigDict(extra="forbid", allow_inf_nan=False)
_ELSEWHERE = _("A spreadsheet, or a tournament from another tool, is imported into a league.")


def write_archive(file: IO[bytes], parts: Mapping[str, object]) -> None:
    """Write the parts as JSON. An iterator becomes a list with a line for each record."""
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
    """Return an archive's version and its unchecked parts. Matches stay packed for `read_match`."""
    try:
        parts = json.loads(data, object_pairs_hook=_read_object)
    except UnicodeDecodeError:
        message = _("This is not a league archive, which is JSON saved as UTF-8.")
        raise Refusal(message, field="file", details=[_ELSEWHERE]) from None
    except json.JSONDecodeError as error:
        if FORMAT in error.doc[:1000]:
            line = _("line %(number)s") % {"number": error.lineno}
            raise Damaged([line], _("It is cut short, or is not JSON.")) from None
        parts = None
    except (ValueError, RecursionError):  # A number of thousands of digits, or as many brackets.
        parts = None
    if not isinstance(parts, dict) or parts.pop("format", None) != FORMAT:
        raise Refusal(_("This is not a league archive."), field="file", details=[_ELSEWHERE])
    return _checked_version(parts.pop("version", None)), parts


def read_as(kind: type[Value], stored: Any, *path: PathStep) -> Value:
    try:
        return _reader(kind).validate_python((stored,))[0]
    except ValidationError as error:
        fault = error.errors()[0]
        steps = (s + 1 if isinstance(s, int) else s[:50] for s in fault["loc"][1:])
        raise Damaged([*path, *steps], _describe(fault)) from None


def read_match(stored: Any, number: int) -> MatchRecord:
    if isinstance(stored, MatchRecord):  # An upgrade has read it already.
        return stored
    unpacked = json.loads(stored) if isinstance(stored, bytes) else stored
    return read_as(MatchRecord, unpacked, "matches", number)


def _describe(fault: ErrorDetails) -> Text:
    if fault["type"] == "unexpected_keyword_argument":
        return _("No such field.")
    if fault["type"] == "value_error" and isinstance(
        cause := fault["ctx"]["error"].__cause__, Refusal
    ):
        return cause.message
    return f"{fault['msg'].removeprefix('Value error, ').rstrip('.')}."


def _read_object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | bytes:
    record = dict(pairs)
    if len(record) < len(pairs):  # JSON's reader would keep the last and drop the others.
        with faults_at(_("the record that starts with %(key)s") % {"key": repr(pairs[0][0][:50])}):
            check_distinct((name for name, value in pairs), _("The field %(key)s is there twice."))
    # Matches are the bulk of an archive, and as objects they take ten times the room.
    return json.dumps(record).encode() if "played_at" in record and "sides" in record else record


def _checked_version(version: object) -> int:
    if type(version) is not int or version < 1:
        raise Damaged(["version"], _("It should be a whole number from 1."))
    if version > VERSION:
        message = _(
            "This archive is from a newer Tiltyard. It is of version %(version)d, and this site "
            "reads up to version %(newest)d. Upgrade the site, and try again."
        )
        raise Refusal(message % {"version": version, "newest": VERSION}, field="file")
    return version


def _as_json(record: object) -> bytes:
    return _writer(type(record)).dump_json(record, exclude_defaults=True)


_writer: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
# A dataclass takes its configuration from whatever holds it.
_reader: Callable[[Any], TypeAdapter[Any]] = cache(
    lambda kind: TypeAdapter(tuple[kind], config=_EXACTLY)  # type: ignore[valid-type]
)
