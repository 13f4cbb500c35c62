"""Searches and clicks as one table of columns: from rollups where there are any, else from the rows."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from io import BytesIO

import polars as pl
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from detection.text.analyser import normalise_query
from portal.activity.models import Click, Rollup, Search
from portal.activity.models.rollups import SECONDS, hour_of
from portal.base.frames import Epoch, read_frame

SAMPLE = 16  # a rollup also keeps apart the rows of one reader in this many
SETTLED = timedelta(minutes=5)  # after an hour's end, when no live row of it can still be on its way
FEWEST_ROWS = 200  # fewer are read as fast from the log
_LIVE_HOURS = 8 * 24  # how far back hours of live rows are looked for

_ACTION = {"seconds": pl.Float64, "reader": pl.Int64, "network": pl.Int64, "query": pl.String}
_CLICK, _SEARCH = _ACTION | {"article": pl.Int64, "channel": pl.Int8}, _ACTION | {"results": pl.Int64}


def read_actions(start: datetime, end: datetime, thinning: int = 1) -> pl.DataFrame:
    """The rows of [start, end) in order of time, of one reader in `thinning`, which is a power of two.

    A search has no `article` or `channel`, and a click no `results`.
    """
    rolled = _rolled(start, end).exclude(rows=None).values_list("hour", "sample" if thinning >= SAMPLE else "rows")
    copies = {hour: bytes(copy) for hour, copy in rolled.iterator(24)}
    parts = [_from_rows(first, last, thinning) for first, last in _between(start, end, list(copies))]
    if copies:
        wanted = pl.col("seconds").is_between(start.timestamp(), end.timestamp(), "left") & _one_in(thinning)
        parts.append(pl.scan_parquet(list(copies.values())).filter(wanted).collect())
    return pl.concat([pl.DataFrame(schema=_CLICK | _SEARCH), *parts]).sort("seconds", maintain_order=True)


def normalised(queries: pl.Series) -> pl.Series:
    """`normalise_query` of each. Most need only lower case."""
    lower = queries.str.to_lowercase()
    odd = queries.filter(queries.str.contains("[^ -~]|  |^ | $")).unique()
    normal = pl.Series([normalise_query(query) for query in odd.to_list()], dtype=pl.String)
    return queries.replace_strict(odd, normal, default=lower) if len(odd) else lower


def count_actions(start: datetime, end: datetime) -> int:
    whole = _rolled(start, end).filter(hour__gt=hour_of(start), hour__lt=hour_of(end))
    counts = {hour: count or 0 for hour, count in whole.values_list("hour", "count")}
    spans = [Q(time__gte=first, time__lt=last) for first, last in _between(start, end, list(counts))]
    return sum(counts.values()) + sum(model.objects.filter(span).count() for span in spans for model in (Click, Search))


def roll_up(most: int | None = None) -> None:
    """Roll up the settled hours that are new or have changed, the newest first."""
    settled = hour_of(timezone.now() - SETTLED)
    Rollup.objects.bulk_create(map(Rollup, range(settled - _LIVE_HOURS, settled)), ignore_conflicts=True)
    waiting = Rollup.objects.filter(count=None, hour__lt=settled).order_by("-hour")
    for hour, stamp in list(waiting.values_list("hour", "stamp")[:most]):
        start, end = _start_of(hour), _start_of(hour + 1)
        made: dict[str, int | bytes] = {"count": (count := count_actions(start, end))}
        if count >= FEWEST_ROWS:
            rows = _from_rows(start, end, 1).sort("seconds")
            made |= {"rows": _packed(rows), "sample": _packed(rows.filter(_one_in(SAMPLE)))}
        Rollup.objects.filter(hour=hour, stamp=stamp).update(**made)


def _rolled(start: datetime, end: datetime) -> QuerySet[Rollup]:
    return Rollup.objects.filter(hour__range=(hour_of(start), hour_of(end)), count__isnull=False).order_by("hour")


def _between(start: datetime, end: datetime, hours: list[int]) -> Iterator[tuple[datetime, datetime]]:
    """The spans of [start, end) that lie outside the rising `hours`."""
    for hour in hours:
        if start < (until := min(_start_of(hour), end)):
            yield start, until
        start = _start_of(hour + 1)
    if start < end:
        yield start, end


def _from_rows(start: datetime, end: datetime, thinning: int) -> pl.DataFrame:
    frames = []
    for model, schema in ((Click, _CLICK), (Search, _SEARCH)):
        rows = model.objects.filter(time__gte=start, time__lt=end).annotate(seconds=Epoch("time"))
        if thinning > 1:
            rows = rows.alias(lot=F("reader").bitand(thinning - 1)).filter(lot=0)
        frames.append(read_frame(rows, schema))
    return pl.concat(frames, how="diagonal")


def _one_in(thinning: int) -> pl.Expr:
    """Readers' keys are hashes, so their last bits draw a fair sample."""
    return (pl.col("reader") & (thinning - 1)) == 0


def _packed(rows: pl.DataFrame) -> bytes:
    rows.write_parquet(packed := BytesIO(), compression="lz4", statistics=False)
    return packed.getvalue()


def _start_of(hour: int) -> datetime:
    return datetime.fromtimestamp(hour * SECONDS, UTC)
