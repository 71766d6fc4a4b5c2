"""What the apps need to know of automatic backups, which `config.backups` makes."""

from datetime import timedelta

from django.db import connection

KEEP_FOR = timedelta(days=14)


def backups_are_automatic() -> bool:
    """A PostgreSQL site may have many hosts and no disk of its own, so its operator makes them."""
    return connection.vendor == "sqlite"
