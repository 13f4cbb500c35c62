"""Query results as polars columns, without a model instance for each row."""

from collections.abc import Mapping
from typing import Any

import polars as pl
from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import FloatField, Func, QuerySet

_BATCH = 100_000


class Epoch(Func):
    """A date and time as seconds since 1970, to the millisecond on SQLite."""

    template = "date_part('epoch', %(expressions)s)"
    output_field = FloatField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        template = "round((julianday(%(expressions)s) - 2440587.5) * 86400000) / 1000"
        return self.as_sql(compiler, connection, template=template, **extra)


def read_frame(rows: QuerySet, schema: Mapping[str, Any]) -> pl.DataFrame:
    """The fields or annotations of `rows` that `schema` names. Read times through `Epoch`."""
    try:
        sql, params = rows.values_list(*schema).query.sql_with_params()
    except EmptyResultSet:
        return pl.DataFrame(schema=schema)
    batches = [pl.DataFrame(schema=schema)]
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        while batch := cursor.fetchmany(_BATCH):
            batches.append(pl.DataFrame(batch, schema=schema, orient="row"))
    return pl.concat(batches, rechunk=True)
