"""What the apps need to know of automatic backups, which `config.backups` makes."""

from datetime import timedelta

from django.db import connection

KEEP_FOR = timedelta(days=14)


def backups_are_automatic() -> bool:
    """Whether the site backs itself up, which it does on SQLite alone.

    A PostgreSQL site may have many hosts and no disk of its own, so its operator makes backups.
    """
    return connection.vendor == "sqlite"
