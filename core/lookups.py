"""Makes `field__in=values` work on SQLite for any number of values.

SQLite allows a statement only so many variables, often 32,766, and Django gives it one for each
value, as it does when it prefetches or deletes. A long list goes as one JSON array instead.
"""

import json
from typing import Any

from django.db.models.expressions import ColPairs
from django.db.models.fields.tuple_lookups import TupleIn
from django.db.models.lookups import In

# Low, because one statement may hold several lists.
MOST_VARIABLES_IN_A_LIST = 100


def _in_as_sqlite(lookup: Any, compiler: Any, connection: Any) -> tuple[str, Any]:
    is_long = lookup.rhs_is_direct_value() and len(lookup.rhs) > MOST_VARIABLES_IN_A_LIST
    if is_long and not isinstance(lookup.lhs, ColPairs | tuple):
        values = [value for value in lookup.rhs if value is not None]
        placeholders, params = lookup.batch_process_rhs(compiler, connection, values)
        if len(set(placeholders)) == 1 and len(params) == len(values) and _fit_json(params):
            column, column_params = lookup.process_lhs(compiler, connection)
            sql = f"{column} IN (SELECT {placeholders[0] % 'value'} FROM json_each(%s))"
            return sql, [*column_params, json.dumps(params, ensure_ascii=False)]
    return lookup.as_sql(compiler, connection)


def _tuple_in_as_sqlite(lookup: Any, compiler: Any, connection: Any) -> tuple[str, Any]:
    """Compile tuples of one value as a plain `IN`. Django would join a prefetch's with OR."""
    if lookup.rhs_is_direct_value() and len(lookup.lhs) == 1:
        [column] = lookup.lhs
        return compiler.compile(In(column, [value for (value,) in lookup.rhs]))
    return lookup.as_sql(compiler, connection)


def _fit_json(params: list[Any]) -> bool:
    """Whether JSON carries these intact. SQLite's may round a float, and ends a text at a NUL."""
    return all(isinstance(p, int) or (isinstance(p, str) and "\0" not in p) for p in params)


# Django's documented way to give an expression other SQL on one kind of database.
In.as_sqlite = _in_as_sqlite  # type: ignore[attr-defined]
TupleIn.as_sqlite = _tuple_in_as_sqlite  # type: ignore[attr-defined]
