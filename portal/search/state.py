"""The file that says which folder holds this host's index, and what went into it."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from django.conf import settings

from portal.search.changes import Cursor
from portal.search.documents import FORMAT


def search_folder() -> Path:
    return settings.DATA_DIR / "search"


def state_file() -> Path:
    return search_folder() / f"state-{FORMAT}.json"


def segment_files(folder: Path) -> dict[str, int]:
    """When each was written. Tantivy never changes one, so a later time means damage."""
    with os.scandir(folder) as found:
        return {file.name: file.stat().st_mtime_ns for file in found if not file.name.startswith((".", "meta"))}


@dataclass(frozen=True)
class State:
    name: str  # of the folder
    language: str
    chosen_language: str  # the site's setting, which is empty if the language was guessed
    guessed_at: int  # the last change when the language was settled
    cursor: Cursor
    files: dict[str, int]

    @property
    def folder(self) -> Path:
        return search_folder() / self.name

    @classmethod
    def load(cls) -> "State | None":
        """None if there is no index, or it is damaged."""
        try:
            fields = json.loads(state_file().read_bytes())
            state = cls(**{**fields, "cursor": Cursor(**fields["cursor"])})
        except (OSError, ValueError, TypeError, KeyError):
            return None
        return state if state.is_intact() else None

    def is_intact(self) -> bool:
        """Reading a mapped file that was cut short would end the process, so look first."""
        folder = str(self.folder)
        for name, written in self.files.items():
            try:
                if os.stat(f"{folder}/{name}").st_mtime_ns != written:  # noqa: PTH116  (runs for each search)
                    return False
            except FileNotFoundError:
                continue  # merged away; otherwise opening the index fails
        return (self.folder / "meta.json").exists()

    def save(self) -> None:
        draft = state_file().with_suffix(".new")
        draft.write_text(json.dumps(asdict(self)))
        draft.replace(state_file())


def discard_index() -> None:
    """Have the next pass of the writer build a new one."""
    state_file().unlink(missing_ok=True)
