"""Reading and writing many rows at once, on either database."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import polars as pl
from django.db import connection, models, transaction
from django.db.models.expressions import RawSQL

from portal.activity.models.log import Action
from portal.activity.models.rollups import SECONDS, log_rewritten

_INTAKE_LOCK = 0x696E74616B65
_rest_until = ContextVar("rest_until", default=0.0)
_rehearsing = ContextVar("rehearsing", default=False)


def rows_per_write() -> int:
    """SQLite has one writer, so a transaction must end before a reader's click is kept waiting."""
    return 50_000 if connection.vendor == "postgresql" else 4000


@contextmanager
def rehearsal(active: bool = True) -> Iterator[None]:
    """Within this, whatever `writing` writes is rolled back at once."""
    token = _rehearsing.set(active)
    try:
        yield
    finally:
        _rehearsing.reset(token)


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that no other intake overlaps, so what it finds missing is still missing when it writes."""
    time.sleep(max(0.0, _rest_until.get() - time.monotonic()))
    with transaction.atomic(), connection.cursor() as cursor:
        began = time.monotonic()
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_INTAKE_LOCK])
        yield
        if _rehearsing.get():
            transaction.set_rollback(True)
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        # SQLite's other writers do not queue. They poll, at least every 0.1 s, so the lock must stay free a while.
        ended = time.monotonic()
        _rest_until.set(ended + min((ended - began) / 3, 0.11))


def among(values: Sequence[int] | Sequence[str]) -> RawSQL | tuple[()]:
    """The right side of an `__in` filter as one parameter, however many the values."""
    if not values:
        return ()  # PostgreSQL could not be told their type
    listed = json.dumps(values, ensure_ascii=False)
    if connection.vendor == "postgresql":
        kind = "text" if isinstance(values[0], str) else "bigint"
        return RawSQL(f"SELECT unnest(ARRAY(SELECT json_array_elements_text(%s::json)::{kind}))", [listed])
    return RawSQL("SELECT value FROM json_each(%s)", [listed])


def insert(model: type[models.Model], rows: pl.DataFrame) -> None:
    """Add `rows`, whose columns are named as in the table and whose times are in UTC. Other fields get defaults."""
    if rows.is_empty():
        return
    if issubclass(model, Action):
        log_rewritten((rows["time"].dt.epoch("s") // SECONDS).unique())
    missing = [f for f in model._meta.concrete_fields if str(f.column) not in rows and not (f.primary_key or f.null)]
    rows = rows.with_columns(pl.lit(_default(field)).alias(str(field.column)) for field in missing)
    quoted = connection.ops.quote_name
    target = f"{quoted(model._meta.db_table)} ({', '.join(map(quoted, rows.columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN (FORMAT csv)") as copy:
                copy.write(rows.write_csv(include_header=False))
        else:
            # Django compares times as text, and leaves out a fraction that is zero.
            times = pl.col(pl.Datetime).dt.replace_time_zone(None).cast(pl.String).str.strip_suffix(".000000")
            values = rows.with_columns(times).rows()
            cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * rows.width)})", values)


def _default(field: models.Field) -> Any:
    return json.dumps(field.get_default()) if isinstance(field, models.JSONField) else field.get_default()


def update(model: type[models.Model], names: Sequence[str], rows: Sequence[dict[str, Any]]) -> None:
    """Set the fields called `names` in each row, which holds them and `id`. The ORM's `bulk_update` is quadratic."""
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    quoted = connection.ops.quote_name
    changes = ", ".join(f"{quoted(field.column)} = %s" for field in fields)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quoted(model._meta.db_table)} SET {changes} WHERE id = %s",
            [[*(field.get_db_prep_save(row[field.attname], cursor.db) for field in fields), row["id"]] for row in rows],
        )
