"""The file that says which folder holds this host's index, and what went into it."""

import json
from contextlib import suppress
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
    times = {}
    for file in folder.iterdir():
        if not file.name.startswith((".", "meta")):
            with suppress(FileNotFoundError):
                times[file.name] = file.stat().st_mtime_ns
    return times


def is_damage(error: BaseException) -> bool:
    """Tantivy reports it as a ValueError, or by a panic, whose class cannot be imported."""
    return isinstance(error, ValueError) or type(error).__name__ == "PanicException"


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
        """A file that is missing may have been merged away. If not, opening the index fails."""
        with suppress(FileNotFoundError):
            unchanged = all(self.files.get(name, time) == time for name, time in segment_files(self.folder).items())
            return unchanged and (self.folder / "meta.json").exists()
        return False

    def save(self) -> None:
        draft = state_file().with_suffix(".new")
        draft.write_text(json.dumps(asdict(self)))
        draft.replace(state_file())


def discard_index() -> None:
    """Have the next pass of the writer build a new one."""
    state_file().unlink(missing_ok=True)
