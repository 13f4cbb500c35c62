"""Saving imported searches and clicks, each once however often it is imported."""

from collections.abc import Mapping, Sequence
from datetime import UTC, timedelta
from typing import Any

import polars as pl
from django.utils import timezone

from portal.activity.keys import IDENTITIES, hasher
from portal.activity.models import Click, Search, Tombstone
from portal.activity.models.log import TYPING_PAUSE
from portal.base.frames import Epoch, read_frame
from portal.intake.actions import TEXTS, ActionReader
from portal.intake.bare import clicked_articles
from portal.intake.bulk import among, insert, rows_per_write, writing
from portal.intake.checks import SOUND, storable
from portal.intake.report import Report

TYPING = "typing"
FOLLOWS_SEARCH = timedelta(minutes=30)
# An id of digits alone may be a row number that starts anew in each file, so it counts only with its time.
_TIMELESS = pl.col("id").str.contains(r"\D")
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
        rows = rows.with_columns(described=_descriptions(rows), unfinished=_unfinished(rows, following))
        distinct = rows.filter(pl.col("id").is_null() | pl.col("described").is_first_distinct())
        self._report.unchanged += rows.height - distinct.height
        for part in distinct.iter_slices(rows_per_write()):
            part = part.with_columns(identity=self._identities(part))
            with writing():
                added = self._write(part)
            typing = int(part["unfinished"].sum())
            self._report.added += added
            self._report.dropped[TYPING] += typing
            self._report.unchanged += part.height - added - typing

    def _identities(self, rows: pl.DataFrame) -> pl.Series:
        """The keyed hash of each description. If that has a time, the top 12 bits go round with the clock.

        Rows that are close in time are then close in the index, so a batch touches few of its pages.
        """
        hashed = pl.lit(pl.Series(list(map(self._key_of, rows["described"].to_list())), dtype=pl.Int64))
        period = pl.col("instant").dt.epoch("s") // 600 % 2**12 - 2**11
        return rows.select(pl.when(_TIMELESS).then(hashed).otherwise(period * 2**52 + hashed % 2**52)).to_series()

    def _write(self, rows: pl.DataFrame) -> int:
        unfinished = rows.filter("unfinished")["identity"].to_list()
        if unfinished:  # an earlier import of this log may have ended in the middle of a word
            Search.objects.filter(identity__in=among(unfinished)).delete()
        rows = _unknown(rows.filter(~pl.col("unfinished")).unique("identity", maintain_order=True), Tombstone)
        shared: list[Any] = [*_SHARED, pl.col("instant").alias("time"), pl.lit(self._stored).alias("stored")]
        searches = _unknown(rows.filter(pl.col("key").is_null()), Search)
        insert(Search, searches.select(*shared, "results"))
        clicks = _unknown(rows.filter(pl.col("key").is_not_null()), Click)
        if clicks.height:
            clicks = clicks.join(clicked_articles(clicks), on="key", maintain_order="left")
            own = ("article_id", "position", "channel", "referrer")
            insert(Click, clicks.select(*shared, *own, search_id=_searches_before(clicks)))
        return searches.height + clicks.height


def _descriptions(rows: pl.DataFrame) -> pl.Series:
    """A row is its id, else its values and its number among equal rows."""
    instant = pl.col("instant").dt.epoch("us")
    rows = rows.with_columns(values=pl.format("{} {} {}\n{}\n", instant, "who", "normal", pl.col("key").fill_null("")))
    number = pl.int_range(pl.len()).over("values") if rows["values"].n_unique() < rows.height else pl.lit(0)
    kind = pl.when(pl.col("key").is_null()).then(pl.lit("search")).otherwise(pl.lit("click"))
    by_id = pl.format("{} {} {}", kind, "id", pl.when(_TIMELESS).then(0).otherwise(instant))
    return rows.select(pl.coalesce(by_id, pl.format("{}{}", "values", number))).to_series()


def _unknown(rows: pl.DataFrame, model: Any) -> pl.DataFrame:
    """Reading a stretch of the index is quicker than a look-up for each row, unless the stretch holds far more."""
    identities = rows["identity"]
    if identities.is_empty():
        return rows
    most = 2 * len(identities)
    stretch = model.objects.filter(identity__range=(identities.min(), identities.max())).order_by("identity")
    known = read_frame(stretch[:most], {"identity": pl.Int64})
    if known.height == most:
        known = read_frame(model.objects.filter(identity__in=among(identities.sort().to_list())), known.schema)
    return rows.join(known, on="identity", how="anti", maintain_order="left")


def _searches_before(clicks: pl.DataFrame) -> pl.Series:
    """For each click, the id of its reader's last search for its query, if that was recent."""
    asked = clicks.filter(pl.col("query") != "")
    recent = Search.objects.filter(time__range=(clicks["instant"][0] - FOLLOWS_SEARCH, clicks["instant"][-1]))
    if asked.is_empty() or not recent.exists():
        return pl.repeat(None, clicks.height, dtype=pl.Int64, eager=True)
    recent = recent.filter(reader__in=among(asked["reader"].unique().to_list())).annotate(seconds=Epoch("time"))
    searches = read_frame(recent, {"id": pl.Int64, "reader": pl.Int64, "query": pl.String, "seconds": pl.Float64})
    query = pl.col("query").str.to_lowercase()
    return clicks.select("reader", query, seconds=pl.col("instant").dt.epoch("ms") / 1000 + 0.002).join_asof(
        searches.with_columns(query).sort("seconds"),
        on="seconds",
        by=["reader", "query"],
        tolerance=FOLLOWS_SEARCH.total_seconds(),
        check_sortedness=False,
    )["id"]


def _unfinished(rows: pl.DataFrame, following: pl.DataFrame) -> pl.Series:
    """Searches that a search-as-you-type box sent on the way: the reader's next query, soon after, extends them."""
    if not rows["key"].null_count():
        return pl.repeat(False, rows.height, eager=True)
    query, later = pl.col("normal"), pl.col("normal").shift(-1).over("who")
    pause = pl.col("instant").shift(-1).over("who") - pl.col("instant")
    timed = pl.col("instant").dt.second().ne(0).any()  # a log in whole minutes or days does not show how soon
    soon = timed & (pause <= TYPING_PAUSE)
    typing = pl.col("key").is_null() & soon & (later != query) & later.str.starts_with(query)
    return pl.concat([rows, following]).select(typing.fill_null(False)).to_series()[: rows.height]
