"""What comes before any command: a data directory, and a database that is up to date."""

import errno
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from core.files import give_to_owner_of, make_private

POSTGRESQL_LOCK = int.from_bytes(b"tiltyard")
SECONDS_TO_WAIT_FOR_A_MIGRATION = 3600


def prepare_data_directory(*, needs_room: bool = True) -> None:
    if connection.vendor != "sqlite" and settings.REDIS_URL:
        return  # Nothing is kept there.
    directory = settings.DATA_DIR
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=directory, buffering=0) as probe:
            probe.write(b"\0" if needs_room else b"")
        for file in directory.glob("*.sqlite3"):
            if not os.access(file, os.W_OK):
                raise OSError(errno.EACCES, f"{file.name} is read-only")
        _keep_databases_private()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data directory {directory} cannot be written: {error.strerror}. "
            "Check its permissions and free space, or set TILTYARD_DATA to another directory."
        ) from error


def _keep_databases_private() -> None:
    """Make each database file private. SQLite gives its own files the database's mode."""
    databases = [] if settings.REDIS_URL else [settings.BROKER_FILE]
    if connection.vendor == "sqlite":
        databases += [Path(connection.settings_dict["NAME"]), _lock_file()]
    for database in databases:
        # Made here with its mode, because a directory's default ACL overrides the umask.
        with suppress(FileExistsError):
            database.touch(mode=0o600, exist_ok=False)
            give_to_owner_of(database.parent, database)
        for suffix in ("", "-journal", "-shm", "-wal"):
            make_private(Path(f"{database}{suffix}"))


def _lock_file() -> Path:
    return Path(f"{connection.settings_dict['NAME']}-lock")


def migrate_if_due() -> None:
    with migration_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)


@contextmanager
def migration_lock() -> Iterator[None]:
    """Let one process migrate at a time. A lock ends with its process, even on `kill -9`."""
    if connection.vendor == "postgresql":
        with closing(connection.copy()) as holder, holder.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [POSTGRESQL_LOCK])
            yield
    else:
        # A transaction on an empty database is a file lock that works on every system.
        path = _lock_file()
        with closing(sqlite3.connect(path, timeout=SECONDS_TO_WAIT_FOR_A_MIGRATION)) as lock:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN IMMEDIATE")
            yield
