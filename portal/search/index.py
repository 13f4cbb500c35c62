"""This host's index, as searches see it."""

import logging
import os
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from tantivy import Index, Query

from portal.articles.models import Article
from portal.search.documents import SCHEMA
from portal.search.state import State, discard_index, is_damage, state_file
from portal.search.tokens import tokeniser_for
from portal.search.writer import SMALL, update_index, usable_state

log = logging.getLogger(__name__)

followed = threading.Event()  # set where a thread keeps the index fresh, so that searches need not


class NotReady(Exception):
    """The index is being built."""


class Matches(NamedTuple):
    ids: list[int]
    total: int


@contextmanager
def _reading(unless: Callable[[], bool] = bool) -> Iterator[None]:
    """Takes an error of Tantivy's for damage, and has the index built again."""
    try:
        yield
    except BaseException as error:
        if not is_damage(error):
            raise
        if not unless():
            log.warning("The search index cannot be read and will be built again: %s", type(error).__name__)
            forget()
            discard_index()
        raise NotReady from error


class Snapshot:
    """The index as of one commit. It stays readable after later commits and rebuilds."""

    def __init__(self, state: State, version: bytes) -> None:
        self.version = version
        self.tokeniser = tokeniser_for(state.language)
        index = Index.open(str(state.folder))
        index.config_reader("manual")
        self._searcher = index.searcher()
        self.size = self._searcher.num_docs
        self._files: dict[int, int] = {}  # held open, so that they can be watched even once they are deleted
        weakref.finalize(self, _close, self._files)
        for name, written in state.files.items():
            with suppress(FileNotFoundError):
                self._files[os.open(state.folder / name, os.O_RDONLY)] = written

    def is_intact(self) -> bool:
        """Reading a mapped file that was cut short would end the process, so look first."""
        return all(os.fstat(file).st_mtime_ns == written for file, written in self._files.items())

    @cached_property
    def newest(self) -> int:
        with _reading():
            hits = self._searcher.search(Query.all_query(), 1, count=False, order_by_field="published").hits
        return hits[0][0] if hits else 0

    def find(self, query: Query, limit: int, offset: int = 0, *, newest: bool = False, count: bool = False) -> Matches:
        order: dict[str, Any] = {"order_by_field": "published"} if newest else {"weight_by_field": "weight"}
        with _reading():
            found: Any = self._searcher.search(query, limit, count=count, offset=offset, **order)
            ids: Any = self._searcher.fast_field_values("id", [address for _, address in found.hits])
        return Matches(ids, found.count or 0)

    def count(self, query: Query) -> int:
        with _reading():
            return self._searcher.search(query, 1).count  # type: ignore[attr-defined]

    def commonest(self, query: Query, fields: Iterable[str], limit: int) -> dict[str, list[str]]:
        """For each field, its commonest values among the matches."""
        with _reading():
            found = self._searcher.aggregate(
                query, {name: {"terms": {"field": name, "size": limit}} for name in fields}
            )
        return {name: [one["key"] for one in terms["buckets"]] for name, terms in found.items()}

    def frequency(self, token: str) -> int:
        with _reading():
            return self._searcher.doc_freq("all", token)

    def spellings_from(self, prefix: str, limit: int) -> list[str]:
        """The commonest first. They may be those of withdrawn articles: never show them."""
        with _reading():
            return [word for word, _ in self._searcher.terms_with_prefix("spellings", prefix, limit=limit)]

    def url_of(self, pk: int) -> str | None:
        with _reading():
            hits = self._searcher.search(Query.term_query(SCHEMA, "id", pk), 1, count=False).hits
            return bytes(self._searcher.doc(hits[0][1])["url"][0]).decode() if hits else None


def _close(files: Iterable[int]) -> None:
    for file in files:
        os.close(file)


_opened: dict[Path, Snapshot] = {}


def forget() -> None:
    _opened.clear()


def _open(path: Path) -> Snapshot | None:
    """None if there is no sound index on disk."""
    with suppress(NotReady, FileNotFoundError):
        version = path.read_bytes()
        if (opened := _opened.get(path)) and opened.version == version:
            return opened
        if state := State.load():
            with _reading(unless=lambda: path.read_bytes() != version):  # a rebuild has just replaced it
                _opened[path] = Snapshot(state, version)
            return _opened[path]
    return None


def last_written() -> Snapshot:
    """The index as it stands on disk, or as it stood before it was deleted. Needs no database."""
    path = state_file()
    snapshot = _open(path) or _opened.get(path)
    if snapshot is None or not snapshot.is_intact():
        forget()
        raise NotReady
    return snapshot


def current() -> Snapshot:
    """The index, at most a moment behind the database."""
    if not followed.is_set():
        update_index()
    try:
        return last_written()
    except NotReady:
        if followed.is_set() and Article.objects.all()[SMALL:].exists():
            raise  # waiting for a long build would hold the threads that clicks need
    update_index()
    return last_written()


@dataclass(frozen=True)
class Status:
    articles: int = 0
    behind: int = 0  # changes that it has yet to take in
    problem: str = ""


def status() -> Status:
    state = usable_state()
    try:
        if state:
            return Status(last_written().size, state.cursor.waiting().count())
    except NotReady:
        pass
    return Status(problem="The search index is missing or out of date. A running server builds it, or `update_index`.")
