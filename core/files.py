"""Writing a file so that nobody ever finds half of it."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from core.errors import Refusal


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, which takes the place of `path` once it is complete."""
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is not an ordinary file. Name a file to write.")
    target = path.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from error
