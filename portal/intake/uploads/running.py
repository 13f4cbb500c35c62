"""The preview and the import of an upload."""

import logging
import time
from contextlib import suppress
from typing import Any

import polars as pl
from django.db import OperationalError

from portal.base.locks import Busy, exclusive
from portal.intake.checks import SOUND, rejected
from portal.intake.files.importer import Watcher
from portal.intake.files.kinds import IMPORTERS
from portal.intake.files.lines import InputFile
from portal.intake.files.options import Options
from portal.intake.files.rejects import rejects_csv
from portal.intake.models import Piece, Upload
from portal.intake.report import Refusal, Report
from portal.intake.uploads.staging import input_files, remove

log = logging.getLogger(__name__)

PREVIEWED = 20_000  # rows of each file
ROWS_SHOWN, FAULTS_SHOWN, REJECTS_KEPT = 10, 20, 100_000
MOST_ATTEMPTS = 3
_SHOWN = ["username", "query", "title", "url", "source", "section", "author", "text", "likes", "reposts"]


class _Discarded(Exception):
    pass


def advance(upload_id: int) -> None:
    """Do the job that an upload waits for, unless another worker is at it. One that was cut off starts again."""
    with suppress(Busy, _Discarded, Piece.DoesNotExist), exclusive(f"upload {upload_id}", wait=False):
        if upload := Upload.objects.filter(pk=upload_id, state__in=Upload.BUSY).first():
            _Job(upload).run()


class _Job(Watcher):
    def __init__(self, upload: Upload) -> None:
        self._upload, self._importer = upload, IMPORTERS[upload.kind]
        self._preview = upload.state == Upload.State.CHECKING
        self._sample: list[dict[str, Any]] = []
        self._faults: list[str] = []
        self._rejected, self._reported = 0, 0.0

    def run(self) -> None:
        if self._upload.attempts >= MOST_ATTEMPTS:
            return self._fail(f"The job was cut off {MOST_ATTEMPTS} times. The worker's log or its memory may say why.")
        self._save(attempts=self._upload.attempts + 1, share_done=0)
        remove(self._upload.pieces.filter(file=None))
        options = Options(**self._upload.options, dry_run=self._preview)
        self._files = input_files(self._upload, options.encoding)
        try:
            report = self._importer(self._files, options, self, PREVIEWED if self._preview else 0).run()
        except Refusal as refusal:
            return self._fail(str(refusal))
        except (_Discarded, Piece.DoesNotExist, OperationalError):
            raise  # once the database is back, the job is taken up again
        except Exception:
            log.exception("Upload %s failed", self._upload.pk)
            return self._fail("Something went wrong on our side. The worker's log has the details.")
        return self._finish(report)

    def _finish(self, report: Report) -> None:
        result = report.as_json() | {"sample": self._sample, "faults": self._faults}
        result["partial"] = self._preview and any(file.cut_short for file in self._files)
        if not report.kept:
            self._save(state=Upload.State.FAILED, result=result)
        elif self._preview:
            self._save(state=Upload.State.READY, result=result)
        else:
            self._save(state=Upload.State.DONE, result=result)
            remove(self._upload.pieces.exclude(file=None))

    def _fail(self, cause: str) -> None:
        self._save(state=Upload.State.FAILED, result={"refused": [cause]})

    def _save(self, **changes: Any) -> None:
        if not Upload.objects.filter(pk=self._upload.pk, state=self._upload.state).update(**changes):
            raise _Discarded

    def progress(self, file: InputFile, share: float) -> None:
        if time.monotonic() - self._reported > 1:
            self._save(share_done=(self._files.index(file) + share) / len(self._files))
            self._reported = time.monotonic()

    def checked(self, file: InputFile, rows: pl.DataFrame) -> None:
        if self._preview:
            sound = rows.filter(SOUND & pl.col("dropped").is_null()).head(ROWS_SHOWN - len(self._sample))
            texts = pl.col([name for name in _SHOWN if name in rows]).str.head(100)
            self._sample += sound.select(pl.col("instant").dt.to_string("%+"), texts).to_dicts()
        rows = rejected(rows).head(REJECTS_KEPT - self._rejected)
        for line, fault in rows.select("line", "fault").head(FAULTS_SHOWN - len(self._faults)).iter_rows():
            self._faults.append(f"{file.name}, {file.row_name} {line}: {fault}")
        if rows.height:
            self._keep(file, rows)
        self._rejected += rows.height

    def _keep(self, file: InputFile, rows: pl.DataFrame) -> None:
        rows = rows.with_columns(raw=None, address=None)  # an address is not kept past the import
        if "username" in rows:
            rows = rows.with_columns(user="username", visitor=None)
        table = rejects_csv(rows, self._importer.known_columns, file.name, header=not self._rejected)
        self._save(state=self._upload.state)
        self._upload.pieces.create(data=table.encode("utf-8" if self._rejected else "utf-8-sig"))
