"""Uploaded files into rows, and back."""

import io
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from django.core.files import File

from portal.intake.bulk import writing
from portal.intake.files.lines import InputFile
from portal.intake.models import Piece, Upload

LARGEST_UPLOAD = 500 * 2**20
PIECE = 2**20


def stage(kind: str, files: Sequence[File]) -> Upload:
    """Each piece is a transaction of its own, so that a large upload keeps no reader's click waiting."""
    upload = Upload.objects.create(kind=kind, files=[(file.name, file.size) for file in files])
    for number, file in enumerate(files):
        for data in iter(partial(file.read, PIECE), b""):
            with writing():
                upload.pieces.create(file=number, data=data)
    return upload


def contents(upload: Upload, file: int | None) -> Iterator[bytes]:
    """Raises `Piece.DoesNotExist` if the upload is discarded meanwhile."""
    for pk in list(upload.pieces.filter(file=file).order_by("pk").values_list("pk", flat=True)):
        yield bytes(Piece.objects.get(pk=pk).data)


def remove(pieces: Any) -> None:
    for pk in list(pieces.values_list("pk", flat=True)):
        with writing():
            Piece.objects.filter(pk=pk).delete()


def discard(upload: Upload) -> None:
    Upload.objects.filter(pk=upload.pk).update(state=Upload.State.FAILED)  # which stops its job
    remove(upload.pieces)
    Upload.objects.filter(pk=upload.pk).delete()


class _Stream(io.RawIOBase):
    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._piece, self._position = pieces, io.BytesIO(), 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def readinto(self, buffer: Any) -> int:
        if not (size := self._piece.readinto(buffer)):
            self._piece = io.BytesIO(next(self._pieces, b""))
            size = self._piece.readinto(buffer)
        self._position += size
        return size


def input_files(upload: Upload, encoding: str) -> list[InputFile]:
    """They are read straight from the rows, so a killed worker leaves no copy on its disk."""

    def opened(number: int) -> io.BufferedReader:
        return io.BufferedReader(_Stream(contents(upload, number)))

    return [InputFile(name, size, partial(opened, n), encoding) for n, (name, size) in enumerate(upload.files)]
