"""A column of times. Its clock readings are parsed as columns, and what is left once for each distinct day."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

import polars as pl

from portal.intake.checks import fail, quoting
from portal.intake.dates import NUMERIC_DATE, order_of, read_date
from portal.intake.files.options import Order
from portal.intake.report import Refusal

CLOCK = r"([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}(?:[.,][0-9]+)?))?(?:\s*([AaPp])\.?[Mm]\b\.?)?"
_CLOCK_IN_TEXT = rf"^(.*?(?:[^0-9:+-]|[0-9]{{4}}:|\s-)|){CLOCK}(.*)$"
_ISO = r"^[12][0-9]{3}-[0-9]{2}-[0-9]{2}[T ][0-9]{2}:[0-9]{2}:[0-5][0-9](\.[0-9]+)?(Z|[+-][0-9]{2}:?[0-9]{2})?$"
_INSTANT = pl.Datetime("us", "UTC")
_EPOCH = datetime(1970, 1, 1)  # noqa: DTZ001


class TimeReader:
    """Reads one file's times. `whole_column` is read ahead only if it has to settle whether day or month is first."""

    def __init__(self, zone: ZoneInfo, order: Order | None, whole_column: Callable[[], Iterable[pl.Series]]) -> None:
        self._zone, self._order, self._whole_column = zone, order, whole_column
        self._day = lru_cache(maxsize=50_000)(self._read_day)

    def read(self, rows: pl.DataFrame, name: str) -> pl.DataFrame:
        """Add the column `instant`, from the text in column `name`."""
        rows = rows.with_columns(instant=self._iso(rows[name]))
        for attempt in (self._numbers, self._spelt):
            unread = pl.col("instant").is_null() & pl.col(name).is_not_null()
            texts = rows.filter(unread)[name].unique().to_frame("text")
            if texts.height:
                rows = rows.join(attempt(texts), left_on=name, right_on="text", how="left", maintain_order="left")
                rows = rows.with_columns(instant=pl.coalesce("instant", "found")).drop("found")
        if "cause" in rows:
            rows = fail(rows, unread, quoting(name, pl.col("cause").fill_null("not a time"))).drop("cause")
        return rows

    def _iso(self, texts: pl.Series) -> pl.Series:
        text = pl.when(pl.col("text").str.contains(_ISO)).then(pl.col("text").str.replace(" ", "T", literal=True))
        frame = texts.to_frame("text").select(text)
        zoned = pl.col("text").str.contains(r"(Z|[+-]..:?..)$")
        local = pl.when(~zoned).then("text").str.to_datetime("%Y-%m-%dT%H:%M:%S%.f", time_unit="us", strict=False)
        fixed = pl.when(zoned).then("text").str.to_datetime("%Y-%m-%dT%H:%M:%S%.f%#z", time_unit="us", strict=False)
        frame = frame.select(local=local, fixed=fixed.cast(_INSTANT))
        instant = pl.coalesce("fixed", self._placed(pl.col("local")))
        return frame.select(pl.when(instant.dt.year().is_between(1800, 2199)).then(instant)).to_series()

    def _numbers(self, texts: pl.DataFrame) -> pl.DataFrame:
        """Seconds, milliseconds, microseconds or nanoseconds since 1970, or a spreadsheet's days since 1900."""
        text = pl.col("text").str.replace(",", ".", literal=True)
        number = pl.when(text.str.contains(r"^[0-9]+(\.[0-9]+)?$")).then(text).cast(pl.Float64, strict=False)
        micros = pl.coalesce(
            pl.when(number.is_between(low * scale, 5e9 * scale)).then(number * (1e6 / scale))
            for low, scale in ((1e8, 1), (3e8, 1e3), (3e8, 1e6), (3e8, 1e9))  # 202603091430 is not 1976
        )
        seconds = pl.when(number.is_between(30_000, 80_000)).then(((number - 25_569) * 86_400).round())
        days = self._placed((seconds * 1e6).cast(pl.Int64, strict=False).cast(pl.Datetime("us")))
        return texts.with_columns(found=pl.coalesce(micros.round().cast(pl.Int64, strict=False).cast(_INSTANT), days))

    def _spelt(self, texts: pl.DataFrame) -> pl.DataFrame:
        if self._order is None and not all(map(order_of, _doubtful(texts["text"]))):
            self._order = self._settle()
        parts = pl.col("text").str.extract_groups(_CLOCK_IN_TEXT)
        names = ["before", "hour", "minute", "second", "half", "after"]
        texts = texts.with_columns(parts=parts.struct.rename_fields(names)).unnest("parts")
        hour, minute = pl.col("hour").cast(pl.Int64), pl.col("minute").cast(pl.Int64)
        second = pl.col("second").str.replace(",", ".", literal=True).cast(pl.Float64).fill_null(0)
        half = pl.col("half").str.to_lowercase()
        valid = (hour * 60 + minute <= pl.when(half.is_null()).then(24 * 60).otherwise(779)) & (minute < 60)
        hour = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + (half == "p") * 12)
        micros = pl.when(valid & (second < 61)).then((hour * 60 + minute) * 60_000_000 + (second * 1e6).round())
        texts = texts.select(
            "text",
            day=pl.coalesce(pl.format("{}00:00:00{}", "before", "after"), "text"),
            micros=pl.when(pl.col("hour").is_null()).then(0).otherwise(micros).cast(pl.Int64),
        )
        schema = {"day": pl.String, "start": pl.Int64, "zoned": pl.Boolean, "cause": pl.String}
        days = pl.DataFrame([(day, *self._day(day)) for day in texts["day"].unique()], schema=schema, orient="row")
        moment = (pl.col("start") + pl.col("micros")).cast(pl.Datetime("us"))
        found = pl.when("zoned").then(moment.cast(_INSTANT)).otherwise(self._placed(moment))
        return texts.join(days, on="day").select("text", "cause", found=found)

    def _read_day(self, text: str) -> tuple[int | None, bool, str | None]:
        """Microseconds since 1970, whether they are in UTC and not on the local clock, and any fault."""
        try:
            moment = read_date(text, self._zone, self._order)
        except ValueError as error:
            return None, False, str(error)
        elapsed = moment.replace(tzinfo=None) - _EPOCH - (moment.utcoffset() or timedelta())
        return elapsed // timedelta(microseconds=1), moment.tzinfo is not None, None

    def _placed(self, local: pl.Expr) -> pl.Expr:
        """An hour that the clocks repeat is read as its first pass, and one that they skip as the hour after."""
        if self._zone.key == "UTC":
            return local.cast(_INSTANT)
        exact, later = (
            (local + shift).dt.replace_time_zone(self._zone.key, ambiguous="earliest", non_existent="null")
            for shift in (timedelta(), timedelta(hours=1))
        )
        return pl.coalesce(exact, later).dt.convert_time_zone("UTC")

    def _settle(self) -> Order:
        proofs: dict[Order | None, str] = {}
        for texts in self._whole_column():
            proofs = {order_of(date): date for date in reversed(_doubtful(texts))} | proofs
        example = proofs.pop(None, "")
        if len(proofs) == 1:
            return "dmy" if "dmy" in proofs else "mdy"
        cause = f'no date settles whether the day or the month is first in "{example}"'
        if proofs:
            cause = f'the day is first in "{proofs["dmy"]}" and the month in "{proofs["mdy"]}"'
        raise Refusal(f"{cause}. Add --date-order dmy or --date-order mdy.")


def _doubtful(texts: pl.Series) -> list[str]:
    """The distinct dates that read differently with the day first and with the month first."""
    dates = texts.str.extract(NUMERIC_DATE, 0)
    parts = dates.drop_nulls().unique(maintain_order=True).to_frame("date")
    first, second = (pl.col("date").str.extract(NUMERIC_DATE, n).cast(pl.Int64, strict=False) for n in (1, 2))
    possible = (pl.min_horizontal(first, second).is_between(1, 12)) & (pl.max_horizontal(first, second) <= 31)
    return parts.filter((first != second) & possible)["date"].str.strip_chars(" ,T").to_list()
