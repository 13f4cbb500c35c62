"""An import from the command line: its files, its progress bar and its report."""

import shutil
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import polars as pl
from django.core.management.base import OutputWrapper

from portal.intake.checks import rejected
from portal.intake.files.importer import Watcher
from portal.intake.files.kinds import IMPORTERS
from portal.intake.files.lines import InputFile
from portal.intake.files.options import Options
from portal.intake.files.rejects import rejects_csv
from portal.intake.report import Refusal, Report

FAULTS_SHOWN = 50


class TerminalImport(Watcher):
    def __init__(self, kind: str, errors: OutputWrapper, rejects: Path | None) -> None:
        self._importer, self._errors, self._rejects_path = IMPORTERS[kind], errors, rejects
        self._rejects: IO[str] | None = None
        self._bar: Any = None
        self._rejected = 0

    def run(self, names: Sequence[str], options: Options) -> Report:
        with ExitStack() as stack:
            paths = [_rereadable(name, stack) for name in names]
            files = [_input_file(name, path, options.encoding) for name, path in zip(names, paths, strict=True)]
            importer = self._importer(files, options, self)
            if self._rejects_path:
                self._rejects = stack.enter_context(_open_rejects(self._rejects_path, paths))
            if self._errors.isatty():
                self._bar = stack.enter_context(_progress_bar())
            report = importer.run()
        if (more := report.rejected - FAULTS_SHOWN) > 0:
            self._say(f"{more:,} more rows were rejected.{'' if self._rejects else ' --rejects FILE saves them all.'}")
        return report

    def progress(self, file: InputFile, share: float) -> None:
        if self._bar:
            self._bar.update(self._bar.task_ids[0], description=Path(file.name).name, completed=share)

    def checked(self, file: InputFile, rows: pl.DataFrame) -> None:
        rows = rejected(rows)
        for line, fault in rows.select("line", "fault").head(max(0, FAULTS_SHOWN - self._rejected)).iter_rows():
            self._say(f"{file.name}, {file.row_name} {line}: {fault}")
        if self._rejects and rows.height:
            self._rejects.write(rejects_csv(rows, self._importer.known_columns, file.name, header=not self._rejected))
        self._rejected += rows.height

    def _say(self, text: str) -> None:
        if self._bar:
            self._bar.console.out(text, highlight=False)
        else:
            self._errors.write(text, style_func=str)


def _progress_bar() -> Any:
    from rich import console, progress  # noqa: PLC0415 (only a terminal needs it)

    name = progress.TextColumn("{task.description}", markup=False)
    columns = progress.Progress.get_default_columns()[1:]
    bar = progress.Progress(name, *columns, console=console.Console(stderr=True), transient=True)
    bar.add_task("", total=1)
    return bar


def _input_file(name: str, path: Path, encoding: str) -> InputFile:
    return InputFile(name, path.stat().st_size, lambda: path.open("rb"), encoding)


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


def _open_rejects(path: Path, imported: Sequence[Path]) -> IO[str]:
    if path.exists() and any(map(path.samefile, imported)):
        raise Refusal(f"--rejects would overwrite {path}, which is being imported. Name another file.")
    try:
        return path.open("w", encoding="utf-8-sig", newline="")
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from None
