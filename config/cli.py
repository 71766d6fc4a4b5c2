"""The `tiltyard` command: Django's own, on a database that is always up to date."""

import os
import sys

import django
from django.core.management import call_command, execute_from_command_line, get_commands
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

LEAVE_THE_DATABASE_ALONE = {
    *("backup", "restore"),
    *("dbshell", "makemigrations", "migrate", "showmigrations", "sqlmigrate"),
}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    command, *arguments = sys.argv[1:] or ["serve"]
    django.setup()
    if command in get_commands().keys() - LEAVE_THE_DATABASE_ALONE:
        migrate_if_due()
    execute_from_command_line(["tiltyard", command, *arguments])


def migrate_if_due() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False)


if __name__ == "__main__":
    main()
