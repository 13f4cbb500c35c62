"""Checks on columns of rows. A row that fails one keeps the first cause in its `fault` column."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import polars as pl

SOUND = pl.col("fault").is_null()
_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\u200b\ufeff]"
_NO_NUMBER = ["-", "–", "n/a", "#n/a", "na", "nan", "none", "null", "\\n"]
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def storable(text: str) -> str:
    """`text` without the characters that a database refuses."""
    return text if text.isprintable() else _UNSTORABLE.sub("", text)


def prose(text: str) -> str:
    """Storable, and with accents joined to their letters: text copied from a PDF or on a Mac has them apart."""
    return unicodedata.normalize("NFC", storable(text)).strip()


def check_lengths(record: object, longest: Mapping[str, int]) -> None:
    for name, size in longest.items():
        if len(getattr(record, name)) > size:
            raise ValueError(f"{name} is longer than {size:,} characters")


def fail(rows: pl.DataFrame, when: pl.Expr, cause: str | pl.Expr) -> pl.DataFrame:
    if not rows.select(when.any()).item():
        return rows
    cause = pl.lit(cause) if isinstance(cause, str) else cause
    return rows.with_columns(fault=pl.coalesce("fault", pl.when(when).then(cause)))


def rejected(rows: pl.DataFrame) -> pl.DataFrame:
    """A row that is dropped is not rejected, whatever its faults."""
    return rows.filter(~SOUND & pl.col("dropped").is_null())


def require(rows: pl.DataFrame, *names: str) -> pl.DataFrame:
    for name in names:
        rows = fail(rows, pl.col(name).is_null(), f"{name} is empty")
    return rows


def with_texts(rows: pl.DataFrame, names: Iterable[str]) -> pl.DataFrame:
    """`rows` with a text column for each of `names`, null where it is empty or absent."""
    return rows.with_columns(
        (pl.when(pl.col(name).cast(pl.String) != "").then(name) if name in rows else pl.lit(None))
        .cast(pl.String)
        .alias(name)
        for name in names
    )


def quoting(name: str, complaint: str | pl.Expr) -> pl.Expr:
    """A cause that shows the start of the value in column `name`."""
    value = pl.col(name).cast(pl.String).str.head(60).str.replace_all(_UNPRINTABLE, " ")
    return pl.format(f'{name} "{{}}": {{}}', value, pl.lit(complaint) if isinstance(complaint, str) else complaint)


def limit(rows: pl.DataFrame, **longest: int) -> pl.DataFrame:
    for name, size in longest.items():
        rows = fail(rows, pl.col(name).str.len_chars() > size, f"{name} is longer than {size:,} characters")
    return rows


def whole_numbers(rows: pl.DataFrame, name: str, largest: int) -> pl.DataFrame:
    """Add column `name` as numbers under `name_number`. Takes 1,200 and 1.200, 12.0 and 1.2k."""
    text = pl.col(name).cast(pl.String).str.normalize("NFKC").str.to_lowercase()
    if rows[name].null_count() == rows.height:
        return rows.with_columns(pl.lit(None, pl.Int64).alias(f"{name}_number"))
    grouped = text.str.contains(r"^[1-9]\d{0,2}([\s,.'’]\d{3})+([.,]00?)?$")
    digits = text.str.replace(r"[.,]00?$", "").str.replace_all(r"\D", "")
    decimal = text.str.strip_chars_end("km ").str.replace(",", ".", literal=True)
    scale = text.str.tail(1).replace_strict({"k": 1e3, "m": 1e6}, default=1.0)
    number = (pl.when(grouped).then(digits).otherwise(decimal).cast(pl.Float64, strict=False) * scale).round(6)
    whole = pl.when(number.is_between(0, largest) & (number == number.floor())).then(number)
    rows = rows.with_columns(whole.cast(pl.Int64, strict=False).alias(f"{name}_number"))
    unread = text.is_not_null() & ~text.is_in(_NO_NUMBER) & pl.col(f"{name}_number").is_null()
    return fail(rows, unread, quoting(name, f"not a whole number from 0 to {largest:,}"))


def each_distinct(values: pl.Series, function: Callable[[Any], Any], dtype: Any = pl.String) -> pl.Series:
    """`function` of each value that is not null, called once however often the value repeats."""
    distinct = values.drop_nulls().unique()
    results = pl.Series([function(value) for value in distinct.to_list()], dtype=dtype)
    if distinct.is_empty():
        return results.extend_constant(None, len(values))
    return values.replace_strict(distinct, results, default=None, return_dtype=dtype)


def convert(rows: pl.DataFrame, name: str, to: str, function: Callable[[str], str]) -> pl.DataFrame:
    """Add column `to`, which is `function` of column `name`. A ValueError becomes the row's fault."""
    causes: dict[str, str] = {}

    def attempt(value: str) -> str | None:
        try:
            return function(value)
        except ValueError as error:
            causes[value] = str(error)
            return None

    rows = rows.with_columns(each_distinct(rows[name], attempt).alias(to))
    if not causes:
        return rows
    cause = pl.col(name).replace_strict(causes, default=None)
    return fail(rows, cause.is_not_null(), quoting(name, cause))
