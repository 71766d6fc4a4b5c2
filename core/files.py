"""Files that only their owner can read, and that nobody ever finds half written."""

import os
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from core.errors import Refusal
from core.messages import gettext as _

FOR_OTHERS = 0o077
UNFINISHED = ".unfinished-"


def create_files_private() -> None:
    """Set the umask, so that this process and its children create files for their owner alone."""
    os.umask(FOR_OTHERS)


def make_private(path: Path) -> None:
    """Shut others out of a file or directory, if it is there and this user may."""
    with suppress(OSError):
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & FOR_OTHERS:
            path.chmod(mode & ~FOR_OTHERS)


def make_private_directory(path: Path) -> None:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    make_private(path)


def give_to_owner_of(original: Path, path: Path) -> None:
    """If run as root, give `path` to the owner of `original`, so that a service can use it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        status = original.stat()
        os.chown(path, status.st_uid, status.st_gid, follow_symlinks=False)


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    """Open a private file, which takes the place of `path` once it is complete."""
    if path.exists() and not path.is_file():
        raise Refusal(_("%(path)s is not an ordinary file. Name a file to write.") % {"path": path})
    target = path.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        message = _("%(path)s cannot be written: %(reason)s.")
        raise Refusal(message % {"path": path, "reason": error.strerror}) from error
    _sync_directory(target.parent)


@contextmanager
def written_to_scratch() -> Iterator[IO[bytes]]:
    """Open a temporary file, and leave it open at its start for the caller to read and close."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        yield file
        file.seek(0)
        on_failure.pop_all()


def _sync_directory(path: Path) -> None:
    """Put a file's new name on the disk. Windows and some network drives have no such call."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
