"""The backups that a site on SQLite makes by itself, in `backups/` in its data directory."""

import logging
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_migrate
from django.dispatch import receiver
from django.utils import timezone

from config.backups.writing import back_up
from core.backups import KEEP_FOR, backups_are_automatic
from core.errors import Refusal
from core.files import UNFINISHED, give_to_owner_of, make_private_directory
from core.hooks import housekeeping
from jobs.attempts import no_progress

logger = logging.getLogger(__name__)

EVERY = timedelta(days=1)
# Other files in the directory are the owner's, and are left alone.
PREFIX = "auto-"


@dataclass(frozen=True)
class AutomaticBackup:
    path: Path
    made_at: datetime
    size: int

    @property
    def age(self) -> timedelta:
        return timezone.now() - self.made_at


@dataclass(frozen=True)
class BackupStatus:
    are_automatic: bool
    latest: AutomaticBackup | None
    days_kept: int = KEEP_FOR.days

    @property
    def is_overdue(self) -> bool:
        # A backup is due after a day, and is then tried every few minutes.
        return self.latest is None or self.latest.age > 1.1 * EVERY


def backup_status() -> BackupStatus:
    are_automatic = backups_are_automatic()
    latest = next(iter(automatic_backups()), None) if are_automatic else None
    return BackupStatus(are_automatic, latest)


def backup_directory() -> Path:
    return settings.DATA_DIR / "backups"


def automatic_backups() -> list[AutomaticBackup]:
    """List the backups, newest first. One from the future, by a wrong clock, comes last."""
    return sorted(_found(f"{PREFIX}*.zip"), key=lambda b: (b.age < timedelta(0), b.age))


@receiver(housekeeping)
def back_up_daily(**kwargs: Any) -> None:
    """Make a backup where the latest is missing or a day old. A failure does not stop the site."""
    if not backups_are_automatic():
        return
    try:
        _delete_expired()  # First too, since a new one may need their room.
        if not any(timedelta(0) <= backup.age < EVERY for backup in automatic_backups()):
            _make(f"{timezone.now():%Y-%m-%d-%H%M%S}")
            _delete_expired()
    except (Refusal, OSError) as error:
        logger.error("The daily backup failed, and will be tried again. %s", error)


@receiver(pre_migrate)
def back_up_before_migrating(sender: AppConfig, plan: list[Any], **kwargs: Any) -> None:
    """Back up before migrating, or stop the migration. A restore has made its own backup."""
    # The signal comes once for each app.
    if sender.label != "core" or not plan or connection.in_atomic_block:
        return
    if backups_are_automatic() and (applied := MigrationRecorder(connection).applied_migrations()):
        try:
            # A migration that fails at every restart writes this one name, and so fills no disk.
            _make(f"{timezone.now():%Y-%m-%d}-before-migration-{len(applied) + 1}")
        except Refusal as refusal:
            message = f"The database was not migrated, since it could not be backed up. {refusal}"
            raise Refusal(message) from refusal


def back_up_before_restoring() -> Path:
    return _make(f"{timezone.now():%Y-%m-%d-%H%M%S}-before-restore")


def _make(name: str) -> Path:
    directory, database = backup_directory(), Path(connection.settings_dict["NAME"])
    path = directory / f"{PREFIX}{name}.zip"
    try:
        make_private_directory(directory)
    except OSError as error:
        raise Refusal(f"{directory} cannot be written: {error.strerror}.") from error
    give_to_owner_of(database, directory)
    back_up(path, no_progress)
    give_to_owner_of(database, path)
    return path


def _delete_expired() -> None:
    """Delete old and unfinished backups. The latest stays, however old it is."""
    for backup in automatic_backups()[1:]:
        if abs(backup.age) >= KEEP_FOR:
            backup.path.unlink(missing_ok=True)
    for abandoned in _found(f"{UNFINISHED}*"):  # By a process that was killed as it wrote.
        if abandoned.age >= EVERY:
            shutil.rmtree(abandoned.path, ignore_errors=True)


def _found(pattern: str) -> list[AutomaticBackup]:
    found = []
    for path in backup_directory().glob(pattern):
        with suppress(FileNotFoundError):  # Another process has just deleted it.
            status = path.stat()
            made_at = datetime.fromtimestamp(status.st_mtime, UTC)
            found.append(AutomaticBackup(path, made_at, status.st_size))
    return found
