"""Delimited text and workbooks, as frames of `line`, `raw`, `fault` and the columns that were recognised."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import polars as pl

from portal.intake.checks import fail
from portal.intake.files.columns import Columns
from portal.intake.files.lines import LARGEST_WHOLE, LONGEST_LINE, InputFile, line_faults
from portal.intake.report import Refusal

SEPARATORS = ",;\t|"
MOST_CELLS = 20_000_000
_LINES_ABOVE_HEADER = 100
_FILLED_CELL = re.compile(rb"""[<:]c [^<>]*?\br=["']([A-Z]{1,3})([0-9]{1,9})["'][^<>/]*>""")
csv.field_size_limit(2 * LONGEST_LINE)


@dataclass(frozen=True)
class _Header:
    line: int
    separator: str
    names: list[str]
    places: dict[str, int]


def _find_header(candidates: Iterable[tuple[int, str, list[str]]], columns: Columns) -> _Header:
    """The first row that names every required column, else a refusal about the one that comes closest."""
    seen = []
    for line, separator, names in candidates:
        header = _Header(line, separator, names, columns.find(names))
        if not columns.missing(header.places):
            return header
        seen.append(header)
    if not seen:
        raise Refusal("it is empty.")
    raise columns.refusal(max(seen, key=lambda header: (len(header.places), len(header.names) > 1)).names)


def _pick(records: pl.DataFrame, header: _Header) -> pl.DataFrame:
    """The recognised columns of the records in `cells`, without empty rows and repeats of the header."""
    cells, width = pl.col("cells"), len(header.names)
    if (records["cells"].list.len() > width).any():
        extra = cells.list.slice(width).list.join("").str.strip_chars() != ""
        cause = f"{{}} fields where the header has {width}; a field that holds the separator needs quotes"
        records = fail(records, extra, pl.format(cause, cells.list.len()))
    records = records.with_columns(
        cells.list.get(place, null_on_oob=True).str.strip_chars().alias(name) for name, place in header.places.items()
    )
    repeat = pl.all_horizontal(pl.col(name).eq_missing(header.names[n].strip()) for name, n in header.places.items())
    empty = pl.col("raw").str.contains(r'^[\s,;|"`]*$').fill_null(False)
    return records.drop("cells").filter(~repeat & ~empty)


def delimited(file: InputFile, columns: Columns) -> Iterator[pl.DataFrame]:
    blocks = file.blocks()
    first = next(blocks, pl.DataFrame(schema={"line": pl.UInt32, "raw": pl.String}))
    top = first.filter(pl.col("raw").str.contains(r"\w")).head(_LINES_ABOVE_HEADER).iter_rows()
    header = _find_header(
        (
            (line, separator, next(csv.reader([raw], delimiter=separator, skipinitialspace=True)))
            for line, raw in top
            for separator in sorted(SEPARATORS, key=raw.count, reverse=True)
        ),
        columns,
    )
    open_record = first.clear()
    for block in chain([first.filter(pl.col("line") > header.line)], blocks):
        records, open_record = _split(pl.concat([open_record, block]), header, more=True)
        yield _pick(records, header)
    if open_record.height:
        yield _pick(_split(open_record, header, more=False)[0], header)


def _split(lines: pl.DataFrame, header: _Header, *, more: bool) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The records in `lines`, and the lines of a last one that is still open. Only quotes need the csv module."""
    records = lines.with_columns(line_faults(), cells=pl.col("raw").str.split(header.separator))
    starts = lines["raw"].str.contains('"', literal=True).arg_true().to_list()
    if not starts:
        return records, lines.clear()
    texts, first = (lines["raw"].fill_null("") + "\n").to_list(), lines["line"][0]
    quoted, taken, end, stop = [], [False] * len(texts), 0, len(texts)
    for start in starts:
        if start < end:
            continue
        cells, end = _record(texts, start, header)
        if cells is None and end == len(texts) and more and sum(map(len, texts[start:])) < LONGEST_LINE:
            stop = start
            break
        fault = None
        if cells is None:  # only this line is given up, so a stray quote does not swallow the rows after it
            end, cells = start + 1, texts[start].split(header.separator)
            if texts[start].count('"') % 2 or len(cells) != len(header.names):
                fault = "a quote opens a field and does not close it"
        quoted.append((first + start, "".join(texts[start:end])[:-1], fault, "\0".join(cells)))
        taken[start:end] = [True] * (end - start)
    joined = pl.DataFrame(quoted, schema={**records.schema, "cells": pl.String}, orient="row")
    plain = records.filter(~pl.Series(taken) & (pl.col("line") < first + stop))
    return pl.concat([plain, joined.with_columns(pl.col("cells").str.split("\0"))]).sort("line"), lines[stop:]


def _record(texts: list[str], start: int, header: _Header) -> tuple[list[str] | None, int]:
    """The fields of the record that begins at `start`, or None if it is malformed, and where reading ended."""
    lines = map(texts.__getitem__, range(start, len(texts)))
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), start + reader.line_num
    except csv.Error:
        return None, start + reader.line_num


def workbook(file: InputFile, columns: Columns) -> Iterator[pl.DataFrame]:
    """Every sheet that has the required columns."""
    import fastexcel  # noqa: PLC0415 (only workbooks need it)

    body, refusals = file.whole(), []
    try:
        if body.startswith(b"PK"):
            _check_size(zipfile.ZipFile(io.BytesIO(body)))
        book = fastexcel.read_excel(body)
        for name in book.sheet_names:
            sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
            try:
                yield from _sheet(sheet.fill_null(""), columns)
            except Refusal as refusal:
                refusals.append(refusal)
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise Refusal("it is not a workbook that can be read. If it is a zip archive, unpack it first.") from None
    if refusals and len(refusals) == len(book.sheet_names):
        raise refusals[0]


def _check_size(book: zipfile.ZipFile) -> None:
    """A sheet is held in memory as a full rectangle, so one stray value in a far corner could take gigabytes."""
    if sum(part.file_size for part in book.infolist()) > 4 * LARGEST_WHOLE:
        raise Refusal(f"a workbook may unpack to {4 * LARGEST_WHOLE >> 20} MiB. Save it as CSV.")
    for name in filter(re.compile(r"worksheets/[^/]+$").search, book.namelist()):
        letters, rows = set(), 0
        with book.open(name) as sheet:
            while cells := sheet.read(2**22):
                if found := _FILLED_CELL.findall(cells):
                    letters |= {column for column, _ in found}
                    rows = max(rows, int(found[-1][1]))
        column = max(letters, key=lambda column: (len(column), column), default=b"A")
        if rows * sum(26**place * (letter - 64) for place, letter in enumerate(column[::-1])) > MOST_CELLS:
            raise Refusal(
                f"a sheet may span {MOST_CELLS:,} cells, and one reaches column {column.decode()} and row {rows:,}. "
                "Clear any stray cell, or save it as CSV."
            )


def _sheet(sheet: pl.DataFrame, columns: Columns) -> Iterator[pl.DataFrame]:
    top = enumerate(sheet.head(_LINES_ABOVE_HEADER).iter_rows(), 1)
    header = _find_header(((line, ",", list(row)) for line, row in top if any(row)), columns)
    # A cell with a time of day alone comes back on the day before the spreadsheet's calendar starts.
    cells = pl.concat_list(pl.all().str.replace("^1899-12-31 ", "").str.replace_all("\0", ""))
    for part in sheet.select(cells=cells).with_row_index("line", 1)[header.line :].iter_slices(50_000):
        yield _pick(part.with_columns(raw=pl.col("cells").list.join(",")).with_columns(line_faults()), header)
