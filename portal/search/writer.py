"""Keeps this host's index equal to the database. Any process may write it, one at a time."""

import secrets
import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from django.conf import settings
from filelock import FileLock
from tantivy import Document, Index

from portal.articles.language import site_language
from portal.articles.models import Article
from portal.base.models import Site
from portal.search.changes import Cursor
from portal.search.documents import SCHEMA, documents
from portal.search.state import State, is_damage, search_folder, segment_files
from portal.search.tokens import tokeniser_for

SMALL = 2000  # articles that a web process may index without holding up its requests
_BATCH = 20_000
_HEAP = 256_000_000


def writer_lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "locks" / "search-index", is_singleton=True)


def usable_state() -> State | None:
    """The state of an index that only needs the waiting changes."""
    state = State.load()
    if state is None or state.cursor.is_lost() or state.chosen_language != Site.load().language:
        return None
    return state


def update_index(*, rebuild: bool = False) -> None:
    """Apply the waiting changes, or build anew. Readers keep the old index until the new one is whole."""
    with writer_lock():
        state = None if rebuild else usable_state()
        if state is None or not catch_up(state):
            _build()


def _write(index: Index, deleted: Iterable[int], added: Iterable[Document]) -> None:
    writer = index.writer(_HEAP, num_threads=1)
    try:
        for pk in deleted:
            writer.delete_documents_by_term("id", pk)
        for document in added:
            writer.add_document(document)
        writer.commit()
    finally:
        writer.wait_merging_threads()


def catch_up(state: State) -> bool:
    """Apply the waiting changes, under the writer's lock. False if the index turns out to be of no use."""
    while changes := list(state.cursor.waiting().values_list("pk", "article_id")[:_BATCH]):
        cursor = state.cursor.after([pk for pk, _ in changes])
        # Guessing again only when the log has doubled keeps a bilingual site from rebuilding over and over.
        if cursor.last >= 2 * state.guessed_at:
            if site_language() != state.language:
                return False
            state = replace(state, guessed_at=cursor.last)
        ids = {article for _, article in changes}
        changed = documents(Article.objects.filter(pk__in=ids), tokeniser_for(state.language))
        try:
            _write(Index.open(str(state.folder)), ids, changed)
        except BaseException as error:
            if is_damage(error):
                return False
            raise
        state = replace(state, cursor=cursor, files=segment_files(state.folder))
        state.save()
    return True


def _build() -> None:
    old = State.load()
    _clear_all_but(old.folder if old else None)  # what a killed build left behind
    cursor, chosen, language = Cursor.at_end(), Site.load().language, site_language()
    folder = search_folder() / secrets.token_hex(6)
    folder.mkdir(parents=True)
    try:
        _write(Index(SCHEMA, str(folder)), (), documents(Article.objects.all(), tokeniser_for(language)))
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)  # on a full disk, clicks need the room more
        raise
    State(folder.name, language, chosen, cursor.last, cursor, segment_files(folder)).save()
    _clear_all_but(folder)


def _clear_all_but(kept: Path | None) -> None:
    for folder in search_folder().glob("*/"):
        if folder != kept:
            shutil.rmtree(folder, ignore_errors=True)
