"""A file as blocks of numbered lines, whatever its compression, encoding and line ends."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import IO, Any

import polars as pl
from charset_normalizer import from_bytes

from portal.intake.report import Refusal

LONGEST_LINE = 2_000_000
LARGEST_WHOLE = 100 * 2**20  # of a workbook or a feed, which cannot be read in parts
MOST_PACKED = 500  # logs shrink about tenfold, and a run of one byte a thousandfold
BLOCK = LONGEST_LINE
_UNREADABLE = "\uffff"  # stands for bytes that are not in the file's encoding
REMARK = r"(?:```|#|//)[^\n]*"  # a comment, or the fence around text that was pasted from Markdown
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "gb18030"]
_HEAD, _MOST_LINES = 2**20, 50_000

codecs.register_error("unreadable", lambda error: (_UNREADABLE, error.end))


class InputFile:
    """A file that can be read several times over. `share_read` follows the latest reading."""

    def __init__(self, name: str, size: int, opener: Callable[[], io.BufferedReader], encoding: str = "") -> None:
        self.name, self._size, self._opener, self._encoding = name, size, opener, encoding
        self.share_read, self.row_name, self.cut_short = 0.0, "line", False

    @contextmanager
    def _open(self) -> Iterator[tuple[Any, IO[bytes]]]:
        try:
            with self._opener() as stored:
                yield gzip.GzipFile(fileobj=stored) if stored.peek(2).startswith(b"\x1f\x8b") else stored, stored
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise Refusal("the gzip file is cut short or damaged.") from None
        except OSError as error:
            raise Refusal(f"it cannot be read: {error.strerror}.") from None

    @cached_property
    def head(self) -> bytes:
        with self._open() as (content, _):
            return content.read(_HEAD)

    @cached_property
    def opening(self) -> str:
        """The start of the text, from its first line that says something."""
        return re.sub(rf"\A(?:[\s\ufeff]+|{REMARK})*+", "", self.head[: 2**16].decode(self.encoding, "replace"))

    @cached_property
    def encoding(self) -> str:
        if self._encoding:
            return self._encoding
        end = (max(map(self.head.rfind, b",\n")) + 1) & ~1  # so that no character is cut in two
        sample = self.head[:end] if len(self.head) == _HEAD else self.head
        match = from_bytes(sample, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
        return match.encoding.replace("_", "-") if match else "utf-8"

    @property
    def garbling(self) -> str:
        """A pattern for text that was not in `encoding`. One stray byte can make UTF-8 pass for Windows Western."""
        return f"{_UNREADABLE}|[ÂÃ][\xa0-\xbf]|â€" if self.encoding == "cp1252" and not self._encoding else _UNREADABLE

    def whole(self) -> bytes:
        with self._open() as (content, _):
            body = content.read(LARGEST_WHOLE + 1)
        if len(body) > LARGEST_WHOLE:
            raise Refusal(f"a file of this kind may hold {LARGEST_WHOLE >> 20} MiB. Save it as CSV or JSON lines.")
        return body

    def blocks(self) -> Iterator[pl.DataFrame]:
        """Frames of `line` and `raw`, which is null for a line past the limit."""
        number, rest, overlong = 1, "", False
        for text, last in self.texts():
            lines = pl.Series("raw", [rest + text]).str.split("\n").explode()
            rest, lines = ("", lines) if last else (lines[-1], lines[:-1])
            if len(lines):
                if overlong or len(lines[0]) > LONGEST_LINE:
                    lines = lines.scatter(0, None)
                yield from lines.to_frame().with_row_index("line", number).iter_slices(_MOST_LINES)
                number, overlong = number + len(lines), False
            if len(rest) > LONGEST_LINE:
                rest, overlong = "", True

    def texts(self) -> Iterator[tuple[str, bool]]:
        """Pieces of the text, each with whether it is the last."""
        with self._open() as (content, stored), io.TextIOWrapper(content, self.encoding, "unreadable") as stream:
            last = False
            while not last:
                try:
                    text = stream.read(BLOCK)
                except UnicodeError as error:
                    raise Refusal(f"it is not in {self.encoding}: {error}.") from None
                if content.tell() > max(MOST_PACKED * stored.tell(), 2 * LONGEST_LINE):
                    raise Refusal(f"it unpacks to over {MOST_PACKED} times its size. If it is sound, unpack it first.")
                self.share_read, last = stored.tell() / max(self._size, 1), len(text) < BLOCK
                yield text.replace("\ufeff", "").replace("\0", ""), last


def line_faults() -> pl.Expr:
    """What is wrong with the text in column `raw`, whatever the format."""
    return (
        pl.when(pl.col("raw").is_null())
        .then(pl.lit(f"the line is longer than {LONGEST_LINE:,} characters"))
        .alias("fault")
    )
