"""A file as blocks of numbered lines, whatever its compression, encoding and line ends."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any

import polars as pl

from portal.intake.report import Refusal

LONGEST_LINE = 2_000_000
LARGEST_WHOLE = 200 * 2**20  # of a workbook, a feed or a JSON array, which cannot be read in parts
BLOCK = LONGEST_LINE
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "gb18030", "cp1251", "cp932"]


class InputFile:
    """A file that can be read several times over. `share_read` follows the latest reading."""

    def __init__(self, path: Path, encoding: str = "") -> None:
        self.path, self._encoding = path, encoding
        self.share_read, self.row_name = 0.0, "line"

    @contextmanager
    def _open(self) -> Iterator[tuple[Any, IO[bytes]]]:
        try:
            with self.path.open("rb") as stored:
                yield gzip.GzipFile(fileobj=stored) if stored.peek(2).startswith(b"\x1f\x8b") else stored, stored
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise Refusal("the gzip file is cut short or damaged.") from None
        except OSError as error:
            raise Refusal(f"it cannot be read: {error.strerror}.") from None

    @cached_property
    def head(self) -> bytes:
        with self._open() as (content, _):
            return content.read(2**16)

    @cached_property
    def opening(self) -> str:
        return self.head.decode(self.encoding, "replace").lstrip("\ufeff \t\r\n")

    @cached_property
    def has_stray_bytes(self) -> bool:
        """A replacement character may as well be the file's own, so this is asked when one turns up."""
        with self._open() as (content, _), io.TextIOWrapper(content, self.encoding) as stream:
            try:
                while stream.read(BLOCK):
                    pass
            except UnicodeError:
                return True
        return False

    def whole(self) -> bytes:
        with self._open() as (content, _):
            body = content.read(LARGEST_WHOLE + 1)
        if len(body) > LARGEST_WHOLE:
            raise Refusal(f"a file of this kind may hold {LARGEST_WHOLE >> 20} MiB. Save it as CSV or JSON lines.")
        return body

    @cached_property
    def encoding(self) -> str:
        if self._encoding:
            return self._encoding
        with self._open() as (content, _):
            blocks = iter(lambda: content.read(2**18), b"")
            sample = next((block for block in blocks if not block.isascii() or block.count(0) > len(block) / 4), b"")
        # A stray byte in UTF-8 must cost its own row, and not turn the rest of the file into another encoding.
        text = sample.decode(errors="replace")
        stray = text.count("\ufffd") + sample.count(0) // 2
        if 2 * stray <= len(text) - len(text.encode("ascii", "ignore")):
            return "utf-8"
        from charset_normalizer import from_bytes  # noqa: PLC0415 (slow to load, and seldom needed)

        match = from_bytes(sample if 0 in sample else sample[: sample.rfind(10) + 1 or None], cp_isolation=_ENCODINGS)
        return match[0].encoding if match else "utf-8"

    def blocks(self) -> Iterator[pl.DataFrame]:
        """Frames of `line` and `raw`, which is null for a line past the limit."""
        number, rest, overlong = 1, "", False
        for text, last in self._texts():
            lines = pl.Series("raw", [rest + text]).str.split("\n").explode()
            rest, lines = ("", lines) if last else (lines[-1], lines[:-1])
            if len(lines):
                if overlong or len(lines[0]) > LONGEST_LINE:
                    lines = lines.scatter(0, None)
                yield lines.to_frame().with_row_index("line", number)
                number, overlong = number + len(lines), False
            if len(rest) > LONGEST_LINE:
                rest, overlong = "", True

    def _texts(self) -> Iterator[tuple[str, bool]]:
        encoding = self.encoding
        with self._open() as (content, stored), io.TextIOWrapper(content, encoding, "replace") as stream:
            size = max(self.path.stat().st_size, 1)
            while True:
                try:
                    text = stream.read(BLOCK)
                except UnicodeError as error:
                    raise Refusal(f"it is not in {encoding}: {error}.") from None
                self.share_read = stored.tell() / size
                yield text.replace("\ufeff", "").replace("\0", ""), len(text) < BLOCK
                if len(text) < BLOCK:
                    return


def line_faults() -> pl.Expr:
    """What is wrong with the text in column `raw`, whatever the format."""
    return (
        pl.when(pl.col("raw").is_null())
        .then(pl.lit(f"the line is longer than {LONGEST_LINE:,} characters"))
        .alias("fault")
    )
