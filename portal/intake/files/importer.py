"""What every kind of import does with a file: recognise its format, read its rows and account for each."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, TypeVar
from zoneinfo import ZoneInfo

import polars as pl
from django.conf import settings

from portal.intake.bulk import rehearsal
from portal.intake.checks import fail, rejected, require, with_texts
from portal.intake.files import objects, tables
from portal.intake.files.columns import Columns
from portal.intake.files.lines import InputFile
from portal.intake.files.options import Options
from portal.intake.files.times import CLOCK, TimeReader
from portal.intake.report import Refusal, Report

T = TypeVar("T")

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(r'\A(\[\s*[{\]]|\{\s*")|^\{"\w+":.*\}\s*$', re.MULTILINE)  # the first line may be a bad one


class Watcher:
    """Is told how an import is going."""

    def progress(self, file: InputFile, share: float) -> None:
        """`share` of `file` is done."""

    def checked(self, file: InputFile, rows: pl.DataFrame) -> None:
        """`rows` have `line`, `raw`, `instant`, `fault`, `dropped` and the import's columns."""


class Importer(ABC):
    """One import of `files`. With `first`, it ends each file after that many rows."""

    known_columns: ClassVar[Columns]

    def __init__(self, files: Sequence[InputFile], options: Options, watcher: Watcher, first: int = 0) -> None:
        self.files, self.options, self.watcher, self.first = files, options, watcher, first
        self.columns = self.known_columns.choosing(options.column)
        self.zone = ZoneInfo(options.timezone or settings.TIME_ZONE)

    def run(self) -> Report:
        """Import each file, also after one was refused."""
        report = Report()
        for file in self.files:
            try:
                with rehearsal(self.options.dry_run):
                    self.store(file, report)
            except Refusal as refusal:
                report.refusals.append(f"{file.name}: {refusal}")
            self.watcher.progress(file, 1)
        return report

    @abstractmethod
    def store(self, file: InputFile, report: Report) -> None: ...

    def texts(self, file: InputFile) -> Iterator[pl.DataFrame]:
        """The file's rows, with whichever of the columns it has."""
        if file.head.startswith(_WORKBOOKS):
            return tables.workbook(file, self.columns)
        return (objects.records if is_json(file) else tables.delimited)(file, self.columns)

    def rows(self, file: InputFile) -> Iterator[pl.DataFrame]:
        """The file's rows with every column, and with their time as `instant`."""
        name = self.columns.time
        times = TimeReader(self.zone, self.options.date_order, lambda: (rows[name] for rows in self._complete(file)))
        count = 0
        for rows in self._complete(file):
            rows = times.read(rows.head(self.first - count) if self.first else rows, name)
            yield require(rows, name) if name == "time" else rows
            if (count := count + rows.height) == self.first > 0:
                file.cut_short = True
                return

    def _complete(self, file: InputFile) -> Iterator[pl.DataFrame]:
        time = pl.col(self.columns.time)
        for rows in self.texts(file):
            texts = pl.col(list(self.columns.names.keys() & rows.columns))
            garbled = pl.any_horizontal(texts.str.contains(file.garbling))
            rows = fail(rows, garbled, f"it is not in {file.encoding}; name the file's encoding with --encoding")
            rows = with_texts(rows, [*self.columns.names, "dropped"])
            if rows["date"].null_count() < rows.height:
                joined = pl.format("{} {}", pl.col("date").str.strip_suffix(" 00:00:00"), time)
                apart = pl.when(time.str.contains(f"^{CLOCK} ?([A-Z]*|[+-][0-9:]+)$")).then(joined)
                rows = rows.with_columns(pl.coalesce(apart, time, "date").alias(self.columns.time))
            yield rows

    def account(self, file: InputFile, rows: pl.DataFrame, report: Report) -> None:
        """Count the rows that are dropped, whether or not they are sound, and those that are rejected."""
        report.dropped.update(dict(rows["dropped"].drop_nulls().value_counts().rows()))
        report.reject(rejected(rows).select("line", "fault").rows())
        self.watcher.checked(file, rows)

    def build(self, rows: pl.DataFrame, make: Callable[..., T], *values: Any) -> tuple[list[T], pl.DataFrame]:
        """`make` of the `values` in each sound row, and `rows` with a fault wherever it raised ValueError."""
        made, faults = [], rows["fault"].to_list()
        for place, row in enumerate(rows.select(*values).iter_rows()):
            if faults[place] is None:
                try:
                    made.append(make(*row))
                except ValueError as error:
                    faults[place] = str(error)
        return made, rows.with_columns(fault=pl.Series(faults, dtype=pl.String))


def is_json(file: InputFile) -> bool:
    return _JSON.search("\n".join(file.opening.split("\n", 3)[:3])) is not None
