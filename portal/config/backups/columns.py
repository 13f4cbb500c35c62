"""Each kind of field as a Parquet column, and back as SQLite or PostgreSQL takes it."""

import polars as pl
from django.db import connection
from django.db.models import Field

_TIME = "%Y-%m-%d %H:%M:%S%.f"
_AS_TEXT = {"DateTimeField", "DateField", "TimeField", "DecimalField", "JSONField", "UUIDField"}
_TYPES = {
    "BinaryField": pl.Binary(),
    "BooleanField": pl.Boolean(),
    "DurationField": pl.Duration("us"),
    "FloatField": pl.Float64(),
}


def kind(field: Field) -> str:
    return kind(field.target_field) if field.is_relation else field.get_internal_type()  # type: ignore[attr-defined]


def selected(field: Field) -> str:
    """Text spares the driver from building a Python object that we would only take apart again."""
    column = connection.ops.quote_name(str(field.column))
    return f"CAST({column} AS text)" if kind(field) in _AS_TEXT else column


def fetched_type(field: Field) -> pl.DataType:
    if kind(field).endswith(("IntegerField", "AutoField")):
        return pl.Int64()
    return _TYPES.get(kind(field), pl.String())


def to_archive(field: Field) -> pl.Expr:
    column = pl.col(str(field.column))
    if kind(field) == "DateTimeField":  # both databases give UTC, and PostgreSQL says so
        return column.str.strip_suffix("+00").str.to_datetime(_TIME, time_unit="us", time_zone="UTC")
    return column


def to_sqlite(field: Field) -> pl.Expr:
    """SQLite compares times and UUIDs as text, so they must be spelt exactly as Django spells them."""
    column = pl.col(str(field.column))
    match kind(field):
        case "DateTimeField":
            return column.dt.to_string("%Y-%m-%d %H:%M:%S%.6f").str.strip_suffix(".000000")
        case "DurationField":
            return column.dt.total_microseconds()
        case "UUIDField":
            return column.str.replace_all("-", "")
    return column


def to_postgresql(field: Field) -> pl.Expr:
    """As COPY reads it from CSV. SQLite can hold a NUL in text and PostgreSQL cannot, so any is dropped."""
    column = pl.col(str(field.column))
    match kind(field):
        case "BinaryField":
            return pl.format("\\x{}", column.bin.encode("hex")).alias(str(field.column))
        case "DurationField":
            return column.dt.total_microseconds().cast(pl.String) + " microseconds"
        case "CharField" | "TextField":
            return column.str.replace_all("\0", "", literal=True)
    return column
