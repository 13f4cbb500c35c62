"""JSON lines and JSON arrays."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import polars as pl

from portal.intake.checks import storable
from portal.intake.files.columns import Columns
from portal.intake.files.lines import LONGEST_LINE, REMARK, InputFile, line_faults

# A line's number, its text, and either its object or what is wrong with it.
Parsed = tuple[int, str | None, dict[str, Any] | str]

_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
_SHOWN = 2000
_BETWEEN = re.compile(rf"(?:[\s,\[\]]+|{REMARK})*+")


def objects(file: InputFile) -> Iterator[list[Parsed]]:
    """Blocks of the file's objects. Numbers stay as they were written."""
    if re.match(r"\[|\{\s*\n", file.opening):
        yield from _document(file)
        return
    for block in file.blocks():
        blank = pl.col("raw").str.contains(rf"^\s*({REMARK})?$").fill_null(False)
        lines = block.with_columns(line_faults()).filter(~blank)
        yield [(line, raw, fault or _parse(raw)) for line, raw, fault in lines.rows()]


def _parse(raw: str) -> dict[str, Any] | str:
    value, end = _next_value(raw, len(raw) - len(raw.lstrip()))
    return "more than one JSON value on the line" if end and raw[end:].strip(", \t") else value


def _next_value(text: str, start: int) -> tuple[dict[str, Any] | str, int | None]:
    """An object or a fault, and where the value ends, unless it is malformed."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        return f"not valid JSON: {error.msg.lower().removesuffix(' at')} at character {error.pos - start + 1}", None
    except RecursionError:
        return "the JSON is nested too deeply", None
    return value if isinstance(value, dict) else "not a JSON object", end


def _document(file: InputFile) -> Iterator[list[Parsed]]:
    """The members of an array, or objects that are spread over several lines each."""
    text, line = "", 1
    for piece, last in file.texts():
        block: list[Parsed] = []
        text, start, end = text + piece, 0, 0
        while gap := _BETWEEN.match(text, end):
            line, start = line + text.count("\n", start, gap.end()), gap.end()
            if start == len(text):
                break
            value, stop = _next_value(text, start)
            if (stop or len(text)) - start > LONGEST_LINE and (stop or not last):
                value = f"the object is malformed, or longer than {LONGEST_LINE:,} characters"
            elif stop is None and not last:
                break  # its end may be in the next piece
            if stop is None:
                yield [*block, (line, text[start : start + _SHOWN], f"{value}; nothing after it could be read")]
                return
            block.append((line, text[start : min(stop, start + _SHOWN)], value))
            end = stop
        yield block
        text = text[start:]


def as_text(value: Any) -> str | None:
    if isinstance(value, list):
        return "\n".join(as_text(item) or "" for item in value if not isinstance(item, list))
    if isinstance(value, dict):  # as in {"name": "The Post"}, and WordPress's {"rendered": "..."}
        value = value.get("name") or value.get("rendered") or value.get("username") or value.get("id")
    return storable(value).strip() if isinstance(value, str) else None


def frame_of(rows: Iterable[tuple[Any, ...]], names: Iterable[str]) -> pl.DataFrame:
    """Rows of a line's number, its text, its fault and a text for each of `names`."""
    schema = {"line": pl.UInt32, **dict.fromkeys(["raw", "fault", *names], pl.String)}
    return pl.DataFrame(list(rows), schema=schema, orient="row")


def records(file: InputFile, columns: Columns) -> Iterator[pl.DataFrame]:
    """Objects as rows. Each may have keys of its own."""

    @lru_cache(maxsize=1000)
    def keys_for(keys: tuple[str, ...]) -> list[str | None]:
        places = columns.find(keys)
        return [keys[places[name]] if name in places else None for name in columns.names]

    def row(line: int, raw: str | None, value: Any) -> tuple[Any, ...]:
        if isinstance(value, str):
            return line, raw, value, *[None] * len(columns.names)
        return line, raw, None, *[key and as_text(value[key]) for key in keys_for(tuple(value))]

    checked = False
    for block in objects(file):
        if not checked and (shapes := [list(value) for _, _, value in block if isinstance(value, dict)]):
            checked = True
            if all(columns.missing(columns.find(keys)) for keys in shapes):
                raise columns.refusal(shapes[0])
        yield frame_of((row(*parsed) for parsed in block), columns.names)
