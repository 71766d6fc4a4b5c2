"""Putting a backup in the place of whatever the database holds, in one transaction."""

from django.apps import apps
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from config.backups.counters import set_last_id
from config.backups.layout import Migration
from config.backups.reading import Backup
from core.bulk import insert_rows
from core.errors import Refusal
from core.outages import NO_ANSWER, database_outage
from jobs.attempts import Progress
from leagues.models import Anonymisation, League
from leagues.services.anonymisations import (
    AnonymisedPlayer,
    add_anonymisations,
    anonymised_players,
    find_anonymised,
)
from leagues.services.anonymising import anonymise_player


def site_has_data() -> bool:
    return any(_has_table(model) and model._default_manager.exists() for model in (User, League))


def restore(backup: Backup, progress: Progress) -> int:
    """Restore a backup, and count the players who had to be anonymised again."""
    try:
        # SQLite can only change its tables in a transaction that began with this switched off.
        with connection.constraint_checks_disabled(), transaction.atomic():
            anonymised = _anonymised_so_far()
            _drop_tables()
            _build_tables(backup.manifest.migrations)
            _fill_tables(backup, progress)
            connection.check_constraints()
            _migrate_to_this_release()
            since = add_anonymisations(anonymised)
            players = dict.fromkeys(filter(None, map(find_anonymised, since)))
            for player in players:
                anonymise_player(player)
    except (DatabaseError, OverflowError) as error:
        if (outage := database_outage(error)) and outage is not NO_ANSWER:
            raise Refusal(f"{outage} Nothing was changed.") from error
        message = "The database did not accept the backup. Nothing was changed."
        raise Refusal(message, details=str(error).splitlines()) from error
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # Or the first pages are planned as if for empty tables.
    return len(players)


def _anonymised_so_far() -> set[AnonymisedPlayer]:
    if not _has_table(Anonymisation):
        if not site_has_data():
            return set()
        _migrate_to_this_release()  # An earlier release has them in its audit log alone.
    return anonymised_players()


def _has_table(model: type[Model]) -> bool:
    return model._meta.db_table in connection.introspection.table_names()


def _migrate_to_this_release() -> None:
    def check_rows(action: str, *about: object) -> None:
        # PostgreSQL alters no table whose rows await a check, and here no migration commits.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    ContentType.objects.clear_cache()
    executor = MigrationExecutor(connection, check_rows)
    executor.migrate(executor.loader.graph.leaf_nodes())
    # The command adds the permissions and content types of new tables.
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    check_rows("apply_success")


def _drop_tables() -> None:
    """Drop our tables by their prefix, so that a later release's go too, and nobody else's."""
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _build_tables(migrations: list[Migration]) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    wanted = {key for migration in migrations for key in graph.forwards_plan(migration)}
    whole_plan = executor.migration_plan(graph.leaf_nodes())
    plan = [step for step in whole_plan if (step[0].app_label, step[0].name) in wanted]
    executor.migrate(migrations, plan)
    # On PostgreSQL this defers every foreign key again, so that tables can be filled in any order.
    connection.check_constraints()


def _fill_tables(backup: Backup, progress: Progress) -> None:
    tables = backup.manifest.tables
    # A migration may have added rows, which the backup has too.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(tables)))
    done, total = 0, sum(table.rows for table in tables.values())
    for name, table in tables.items():
        for rows in backup.rows(name):
            insert_rows(backup.models[name], table.columns, rows)
            done += len(rows)
            progress(done, total, name)
        if table.last_id:
            set_last_id(backup.models[name], table.last_id)
