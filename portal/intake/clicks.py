"""Saving imported searches and clicks, each once however often it is imported."""

from collections.abc import Mapping, Sequence
from datetime import UTC
from typing import Any

import polars as pl
from django.utils import timezone

from portal.activity.keys import IDENTITIES, hasher
from portal.activity.models import Click, Search, Tombstone
from portal.activity.models.log import TYPING_PAUSE
from portal.intake.actions import TEXTS, ActionReader
from portal.intake.bare import clicked_articles
from portal.intake.bulk import among, insert, rows_per_write, writing
from portal.intake.checks import SOUND, storable
from portal.intake.report import Report

TYPING = "typing"
_SHARED = ("reader", "network", "username", "query", "identity")


def save_clicks(rows: pl.DataFrame | Sequence[Mapping[str, Any]]) -> Report:
    """Save a batch as if it were a file, whose lines are numbered from 1.

    Rows have an aware `time`, a `user`, and `query`, `url` or both. They may have `id`, `position`, `results`,
    `referrer`, `channel` (by name), `address` and `agent`. A row with a URL is a click, any other a search.
    """
    if not isinstance(rows, pl.DataFrame):
        texts = {name: [_text(row.get(name)) for row in rows] for name in TEXTS}
        times = pl.Series([row["time"].astimezone(UTC) for row in rows], dtype=pl.Datetime("us", "UTC"))
        rows = pl.DataFrame(texts, schema=dict.fromkeys(TEXTS, pl.String)).with_columns(time=times)
    instant = pl.col("time").dt.convert_time_zone("UTC").dt.cast_time_unit("us")
    reader, report = ActionReader(), Report()
    checked = reader.check(rows.with_columns(instant=instant).with_row_index("line", 1))
    report.reject(checked.filter(~SOUND).select("line", "fault").rows())
    report.dropped.update(checked.filter(SOUND)["dropped"].drop_nulls())
    actions = reader.actions(checked).sort("instant", "line")
    ActionWriter(report).save(actions, actions.clear())
    return report


def _text(value: object) -> str | None:
    return None if value is None else storable(str(value)).strip()


class ActionWriter:
    """Stores what an `ActionReader` gives, and counts it in `report`."""

    def __init__(self, report: Report) -> None:
        self._report, self._stored = report, timezone.now()
        with writing():
            self._key_of = hasher(IDENTITIES)

    def save(self, rows: pl.DataFrame, following: pl.DataFrame) -> None:
        """`rows` are in order of time, and hold all of each instant. `following` are those of the next seconds."""
        rows = rows.with_columns(identity=self._identities(rows), unfinished=_unfinished(rows, following))
        distinct = rows.unique("identity", keep="first", maintain_order=True)
        self._report.unchanged += rows.height - distinct.height
        for part in distinct.iter_slices(rows_per_write()):
            with writing():
                added = self._write(part)
            typing = int(part["unfinished"].sum())
            self._report.added += added
            self._report.dropped[TYPING] += typing
            self._report.unchanged += part.height - added - typing

    def _identities(self, rows: pl.DataFrame) -> pl.Series:
        """A row is its id, else its values and its number among equal rows.

        An id of digits alone may be a row number that starts anew in each file, so it counts only with its time.
        """
        instant, own = pl.col("instant").dt.epoch("us"), pl.col("id")
        values = pl.format("{} {} {}\n{}\n", instant, "who", "normal", pl.col("key").fill_null(""))
        rows = rows.with_columns(values=values)
        number = pl.int_range(pl.len()).over("values") if rows["values"].n_unique() < rows.height else pl.lit(0)
        kind = pl.when(pl.col("key").is_null()).then(pl.lit("search")).otherwise(pl.lit("click"))
        by_id = pl.format("{} {} {}", kind, own, pl.when(own.str.contains(r"^\d+$")).then(instant).otherwise(0))
        texts = rows.select(pl.coalesce(by_id, pl.format("{}{}", "values", number))).to_series()
        return pl.Series(list(map(self._key_of, texts.to_list())), dtype=pl.Int64)

    def _write(self, rows: pl.DataFrame) -> int:
        unfinished = rows.filter("unfinished")["identity"].to_list()
        if unfinished:  # an earlier import of this log may have ended in the middle of a word
            Search.objects.filter(identity__in=among(unfinished)).delete()
        rows = _unknown(rows.filter(~pl.col("unfinished")), Tombstone)
        shared: list[Any] = [*_SHARED, pl.col("instant").alias("time"), pl.lit(self._stored).alias("stored")]
        searches = _unknown(rows.filter(pl.col("key").is_null()), Search)
        insert(Search, searches.select(*shared, "results"))
        clicks = _unknown(rows.filter(pl.col("key").is_not_null()), Click)
        if clicks.height:
            clicks = clicks.join(clicked_articles(clicks), on="key", maintain_order="left")
            insert(Click, clicks.select(*shared, "article_id", "position", "channel", "referrer"))
        return searches.height + clicks.height


def _unknown(rows: pl.DataFrame, model: Any) -> pl.DataFrame:
    if rows.is_empty() or not model.objects.exists():
        return rows
    known = model.objects.filter(identity__in=among(rows["identity"].sort().to_list()))
    return rows.filter(~pl.col("identity").is_in(list(known.values_list("identity", flat=True))))


def _unfinished(rows: pl.DataFrame, following: pl.DataFrame) -> pl.Series:
    """Searches that a search-as-you-type box sent on the way: the reader's next query, soon after, extends them."""
    if not rows["key"].null_count():
        return pl.repeat(False, rows.height, eager=True)
    query, later = pl.col("normal"), pl.col("normal").shift(-1).over("who")
    soon = pl.col("instant").shift(-1).over("who") - pl.col("instant") <= TYPING_PAUSE
    typing = pl.col("key").is_null() & soon & (later != query) & later.str.starts_with(query)
    return pl.concat([rows, following]).select(typing.fill_null(False)).to_series()[: rows.height]
