"""Turns a file's bytes into text, whatever its encoding."""

import codecs
import encodings
import io
import pkgutil
from collections.abc import Iterator
from contextlib import suppress

import chardet

from core.errors import Refusal
from core.messages import Text
from core.messages import gettext as _

MAX_FILE_BYTES = 200 * 1024 * 1024
TOO_LARGE = _("A file can be at most %(size)s MB.") % {"size": MAX_FILE_BYTES >> 20}

# What spreadsheets and chess programs save, by Python's name. Given every encoding to choose from,
# chardet takes a file with a single accent for one that nobody uses.
ENCODINGS = {
    "utf-8": _("Unicode (UTF-8)"),
    "cp1252": _("Western European (Windows-1252)"),
    "mac-roman": _("Western European (Mac)"),
    "cp850": _("Western European (DOS)"),
    "cp1250": _("Central European (Windows-1250)"),
    "iso8859-2": _("Central European (ISO 8859-2)"),
    "cp1251": _("Cyrillic (Windows-1251)"),
    "koi8-r": _("Cyrillic (KOI8-R)"),
    "cp866": _("Cyrillic (DOS)"),
    "cp1253": _("Greek (Windows-1253)"),
    "cp1254": _("Turkish (Windows-1254)"),
    "cp1255": _("Hebrew (Windows-1255)"),
    "cp1256": _("Arabic (Windows-1256)"),
    "cp1257": _("Baltic (Windows-1257)"),
    "cp1258": _("Vietnamese (Windows-1258)"),
    "cp874": _("Thai (Windows-874)"),
    "cp932": _("Japanese (Shift JIS)"),
    "cp949": _("Korean (Windows-949)"),
    "gb18030": _("Simplified Chinese (GB 18030)"),
    "big5hkscs": _("Traditional Chinese (Big5)"),
}
_UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-be", "utf-16-le", "utf-32", "utf-32-be", "utf-32-le"),
)
# chardet takes a lone accent and the letter after it for a character of Big5, so that one is only
# read when it is chosen.
_DETECTED = (*_UNICODE, *(codec for codec in ENCODINGS if codec != "big5hkscs"))
# Python has these too, but they are ways to escape text, in which no file is saved.
_ESCAPES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7")


class Lines:
    """A file's lines with their endings. They can be read again and again, and are never kept.

    Without an `encoding`, chardet chooses one.
    """

    def __init__(self, data: bytes, encoding: str = "") -> None:
        check_size(len(data))
        self._data = data
        self._chosen = bool(encoding)
        self._codec = _named_codec(encoding) if encoding else _detected_codec(data)

    @property
    def encoding(self) -> str:
        """The encoding, unless the file is Unicode or ASCII and so reads only one way."""
        return "" if self._codec in _UNICODE or self._data.isascii() else self._codec

    def __iter__(self) -> Iterator[str]:
        try:
            yield from io.TextIOWrapper(io.BytesIO(self._data), self._codec, newline="")
        except UnicodeError:
            if self._chosen:
                message = _("This file is not in %(encoding)s. Choose another.")
                label = encoding_label(self._codec)
                raise Refusal(message % {"encoding": label}, field="encoding") from None
            message = _("The text in this file is damaged. Save it again as UTF-8.")
            raise Refusal(message, field="file") from None


def decode(data: bytes) -> str:
    return "".join(Lines(data))


def encoding_label(codec: str) -> Text:
    return ENCODINGS.get(codec.removesuffix("-sig"), codec)


def other_readings(text: str, encoding: str) -> set[str]:
    """Decode in every other encoding the bytes that `encoding` read as this text."""
    if not encoding or text.isascii():
        return set()
    data, readings = text.encode(encoding, "replace"), set()
    for module in pkgutil.iter_modules(encodings.__path__):
        with suppress(Refusal, UnicodeError):
            readings.add(data.decode(_named_codec(module.name)))
    return readings - {text}


def check_size(size: int) -> None:
    if not size:
        raise Refusal(_("The file is empty."), field="file")
    if size > MAX_FILE_BYTES:
        raise Refusal(TOO_LARGE, field="file")


def _detected_codec(data: bytes) -> str:
    found = chardet.detect(
        data, max_bytes=len(data), compat_names=False, include_encodings=_DETECTED
    )
    if found["encoding"] is None:
        raise Refusal(_("This is not a text file."), field="file")
    return found["encoding"]


def _named_codec(name: str) -> str:
    try:
        # Python also has codecs that give no text, such as hex, and this refuses them.
        "".encode(name)
        codec = codecs.lookup(name).name
    except (LookupError, ValueError):
        codec = ""
    if not codec or codec in _ESCAPES:
        message = _("There is no such encoding. The usual ones are %(encodings)s.")
        raise Refusal(message % {"encodings": list(ENCODINGS)}, field="encoding")
    return "utf-8-sig" if codec == "utf-8" else codec
