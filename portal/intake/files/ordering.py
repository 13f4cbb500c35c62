"""Rows of any number and order, given back by time in flat memory."""

import io
import tempfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Self

import polars as pl
from django.conf import settings

# Of a shuffled file, one piece of each run is in memory at a time: a hundredth of the rows.
_RUN, _PIECE = 200_000, 2000
_BATCH = 50_000


class TimeOrder:
    """An external merge sort on the column `instant`. Its file has no name, so even a kill leaves nothing behind."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
        self._pieces: list[tuple[datetime, int, int]] = []
        self._run: list[pl.DataFrame] = []
        self.rows = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def add(self, rows: pl.DataFrame) -> None:
        self.rows += rows.height
        self._run.append(rows)
        if sum(map(len, self._run)) >= _RUN:
            self._spill()

    def _spill(self) -> None:
        rows, self._run = pl.concat(self._run), []
        for piece in rows.sort("instant", maintain_order=True).iter_slices(_PIECE):
            packed = piece.write_ipc_stream(None, compression="lz4").getvalue()
            self._pieces.append((piece["instant"][0], self._file.tell(), self._file.write(packed)))

    def batches(self, ahead: timedelta) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
        """Each batch, with at least the rows of the next `ahead` after it. Rows of one instant share a batch."""
        if self._pieces and self._run:
            self._spill()
        held = self._run
        fresh = 0
        for start, offset, size in sorted(self._pieces):
            if fresh >= max(_BATCH, held[0].height if held else 0):
                rows = pl.concat(held).sort("instant", "line")
                ready = rows["instant"].lt(start - ahead).sum()
                if ready:
                    yield rows[:ready], rows[ready:].filter(pl.col("instant") < start)
                held, fresh = [rows[ready:]], 0
            self._file.seek(offset)
            held.append(pl.read_ipc_stream(io.BytesIO(self._file.read(size))))
            fresh += held[-1].height
        if self.rows:
            rows = pl.concat(held).sort("instant", "line")
            yield rows, rows.clear()
