"""Turns a file's bytes into text, whatever its encoding."""

import io
from collections.abc import Iterator

import chardet

from core.errors import Refusal

MAX_FILE_BYTES = 200 * 1024 * 1024
TOO_LARGE = f"A file can be at most {MAX_FILE_BYTES >> 20} MB."


class Lines:
    """A file's lines with their endings. They can be read again and again, and are never kept."""

    def __init__(self, data: bytes) -> None:
        check_size(len(data))
        self._data = data
        found = chardet.detect(data, max_bytes=len(data), prefer_superset=True, compat_names=False)
        self._encoding = found["encoding"]
        if self._encoding is None:
            raise Refusal("This is not a text file.", field="file")

    def __iter__(self) -> Iterator[str]:
        try:
            yield from io.TextIOWrapper(io.BytesIO(self._data), self._encoding, newline="")
        except UnicodeError:
            message = "The text in this file is damaged. Save it again as UTF-8."
            raise Refusal(message, field="file") from None


def decode(data: bytes) -> str:
    return "".join(Lines(data))


def check_size(size: int) -> None:
    if not size:
        raise Refusal("The file is empty.", field="file")
    if size > MAX_FILE_BYTES:
        raise Refusal(TOO_LARGE, field="file")
