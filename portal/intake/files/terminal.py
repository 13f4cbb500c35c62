"""An import from the command line: its files, its progress bar and its report."""

import shutil
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import IO

import polars as pl
from django.core.management.base import OutputWrapper

from portal.intake.files.importer import Watcher
from portal.intake.files.kinds import IMPORTERS
from portal.intake.files.lines import InputFile
from portal.intake.files.options import Options
from portal.intake.files.rejects import rejects_csv
from portal.intake.report import Refusal, Report

FAULTS_SHOWN = 50
_BAR = 30


class TerminalImport(Watcher):
    def __init__(self, errors: OutputWrapper, rejects: Path | None) -> None:
        self._errors, self._rejects_path = errors, rejects
        self._rejects: IO[str] | None = None
        self._name, self._shown = "", 0
        self.total = Report()
        self.refusals: list[str] = []

    def run(self, kind: str, names: Sequence[str], options: Options) -> None:
        """Import each file, also after one was refused."""
        with ExitStack() as stack:
            files = [InputFile(_rereadable(name, stack), options.encoding) for name in names]
            importer = IMPORTERS[kind](files, options, self)
            if self._rejects_path:
                self._rejects = stack.enter_context(_open_rejects(self._rejects_path, files))
            for name, file in zip(names, files, strict=True):
                self._name, self._file, report = name, file, Report()
                try:
                    importer.run(file, report)
                except Refusal as refusal:
                    self.refusals.append(f"{self._name}: {refusal}")
                self._say("")
                self.total.include(report)
        if (more := self.total.rejected - FAULTS_SHOWN) > 0:
            self._say(
                f"{more:,} more rows were rejected.{'' if self._rejects else ' --rejects FILE saves them all.'}\n"
            )

    def progress(self, share: float) -> None:
        if self._errors.isatty():
            self._say(f"{'#' * round(_BAR * share):.<{_BAR}} {share:4.0%} {Path(self._name).name[:40]}")

    def rejected(self, rows: pl.DataFrame) -> None:
        for line, fault in rows.select("line", "fault").head(max(0, FAULTS_SHOWN - self._shown)).iter_rows():
            self._say(f"{self._name}, {self._file.row_name} {line}: {fault}\n")
        if self._rejects:
            self._rejects.write(rejects_csv(rows, self._name, header=not self._shown))
        self._shown += rows.height

    def _say(self, text: str) -> None:
        """Write over the progress bar, if there is one."""
        self._errors.write(("\r\x1b[K" if self._errors.isatty() else "") + text, style_func=str, ending="")
        self._errors.flush()


def _rereadable(name: str, stack: ExitStack) -> Path:
    """A pipe can be read only once, so it is copied."""
    path = Path("/dev/stdin" if name == "-" else name)
    if not path.exists():
        raise Refusal(f"{name}: there is no such file.")
    if path.is_dir():
        raise Refusal(f"{name} is a folder. Name the files in it, as in {path / '*'}.")
    if path.is_file():
        return path
    copy = stack.enter_context(tempfile.NamedTemporaryFile())  # noqa: SIM115
    with path.open("rb") as pipe:
        shutil.copyfileobj(pipe, copy)
    copy.flush()
    return Path(copy.name)


def _open_rejects(path: Path, files: Sequence[InputFile]) -> IO[str]:
    if path.exists() and any(path.samefile(file.path) for file in files):
        raise Refusal(f"--rejects would overwrite {path}, which is being imported. Name another file.")
    try:
        return path.open("w", encoding="utf-8-sig", newline="")
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from None
