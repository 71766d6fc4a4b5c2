"""Reading whole columns into arrays.

Fetching rows would be most of a replay, since Python makes an object of every value. So the
database joins each column into one text, and NumPy parses that.
"""

from typing import Any

import numpy as np
from django.db.models import Aggregate, QuerySet, TextField


class Column(Aggregate):
    """All the values of a field, between commas."""

    dtype: str
    in_sqlite = in_postgresql = "%(expressions)s"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        template = f"group_concat({self.in_sqlite})"
        return self.as_sql(compiler, connection, template=template, **context)

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        template = f"string_agg(({self.in_postgresql})::text, ',')"
        return self.as_sql(compiler, connection, template=template, **context)

    def parse(self, text: str | None) -> np.ndarray:
        if text is None:
            return np.empty(0, self.dtype)
        return np.loadtxt([text], self.dtype, delimiter=",", ndmin=1)


class Ids(Column):
    dtype = "int64"


class SmallIntegers(Column):
    dtype = "int16"


class Flags(Column):
    dtype = "bool"
    in_postgresql = "%(expressions)s::integer"


class Moments(Column):
    dtype = "datetime64[us]"
    in_postgresql = "%(expressions)s AT TIME ZONE 'UTC'"


class NumberColumn(Column):
    """A null is NaN."""

    dtype = "float64"
    # SQLite writes an integer far faster than a float, and only `quote` keeps all of a float.
    in_sqlite = """CASE %(expressions)s
        WHEN CAST(%(expressions)s AS INTEGER) THEN CAST(%(expressions)s AS INTEGER)
        ELSE replace(quote(%(expressions)s), 'NULL', 'NaN')
    END"""
    in_postgresql = "coalesce(%(expressions)s, 'NaN')"


def read_columns(rows: QuerySet[Any], *columns: Column) -> list[np.ndarray]:
    """Read an array for each column. The rows come in any order, but the same for them all."""
    named = {f"column_{number}": column for number, column in enumerate(columns)}
    texts = rows.aggregate(**named)
    return [column.parse(texts.pop(name)) for name, column in named.items()]


def sort_together(columns: list[np.ndarray], *, by: list[np.ndarray]) -> None:
    """Sort columns by the same keys, in place, so that a long history is not held twice."""
    order = np.lexsort(by[::-1])
    for column in columns:
        column[:] = column[order]
