"""The last id that a table has given out, which each database keeps its own way."""

from django.db import connection
from django.db.models import Model


def last_id(model: type[Model]) -> int | None:
    if model._meta.auto_field is None:
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [model._meta.db_table, model._meta.auto_field.column])
        else:
            query = "SELECT max(seq) FROM sqlite_sequence WHERE name = %s"
            cursor.execute(query, [model._meta.db_table])
        return cursor.fetchone()[0] or None


def set_last_id(model: type[Model], value: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [table, model._meta.pk.column, value])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, value])
