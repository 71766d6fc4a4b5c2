"""Loading a query's rows again, and making instances only of those that have changed."""

from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


class Reloadable(Generic[Row]):
    """The instances of a query. Making one takes ten times as long as reading its row.

    Those whose row is as it was in `before` are shared with it, so nobody may change them. Load
    inside a transaction, since the rows are read twice.
    """

    def __init__(self, query: QuerySet[Row], before: "Reloadable[Row] | None") -> None:
        with connection.cursor() as cursor:
            cursor.execute(*query.query.sql_with_params())
            self._rows: dict[Any, tuple[Any, ...]] = {row[0]: row for row in cursor.fetchall()}
        if before is None:
            self.instances: dict[Any, Row] = {each.pk: each for each in query}
            return
        changed = [pk for pk, row in self._rows.items() if before._rows.get(pk) != row]
        known = before.instances | {each.pk: each for each in query.filter(pk__in=changed)}
        self.instances = {pk: known[pk] for pk in self._rows}
