import os
import shutil
from contextlib import suppress
from datetime import timedelta

import pytest

from portal.articles.models import Article, ArticleChange
from portal.search import index, writer
from portal.search.changes import prune_changes
from portal.search.finding import Asked, search
from portal.search.follower import follow
from portal.search.state import State, search_folder, state_file
from tests.portal.factories import article, command


def total(query):
    return search(Asked(query)).found


def test_additions_edits_withdrawals_and_deletions_are_followed_without_a_rebuild():
    stories = [article(f"Harbour fire {n}") for n in range(40)]
    follow()
    folder = State.load().folder
    Article.objects.filter(pk=stories[0].pk).update(title="Tram strike")
    Article.objects.filter(pk=stories[1].pk).withdraw()
    stories[2].delete()
    assert index.status() == index.Status(articles=40, behind=3)
    follow()
    assert (index.status(), State.load().folder) == (index.Status(articles=38), folder)
    assert (total("harbour"), total("tram")) == (37, 1)


@pytest.mark.parametrize("built_before", [True, False])
def test_a_change_that_commits_after_a_later_one_is_not_missed(built_before):
    slow = article("Harbour fire")
    if built_before:
        follow()
    slow.save()
    late = ArticleChange.objects.latest("pk")
    article("Ferry delayed")
    ArticleChange.objects.filter(pk=late.pk).delete()
    follow()
    Article._base_manager.filter(pk=slow.pk).update(title="Tram strike")  # this manager logs nothing
    late.save()
    assert (total("harbour"), total("tram")) == (0, 1)


def test_an_index_that_slept_past_the_pruning_of_the_log_is_rebuilt(monkeypatch):
    article("Harbour fire")
    follow()
    article("Tram strike")
    article("Ferry delayed")
    monkeypatch.setattr("portal.search.changes.KEPT_FOR", timedelta(0))
    prune_changes()
    assert (ArticleChange.objects.count(), total("tram")) == (1, 1)


def each(pattern, harm):
    return lambda: [harm(path) for path in list(State.load().folder.glob(pattern))]


def swap(content):
    """For another file: cutting a mapped one short kills the process, which tests/system/test_faults.py covers."""

    def harm(path):
        path.unlink()
        path.write_bytes(content)

    return harm


def rot(path):
    """Other bytes, with the size and the date unchanged."""
    before = path.stat()
    with path.open("r+b") as file:
        file.write(b"\xa5" * before.st_size)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


HARMS = {
    "all deleted": lambda: shutil.rmtree(search_folder()),
    "folder deleted": lambda: shutil.rmtree(State.load().folder),
    "state garbled": lambda: state_file().write_bytes(b"\xff{"),
    "state of another shape": lambda: state_file().write_text("[1]"),
    "meta garbled": each("meta.json", lambda path: path.write_text("{")),
    "postings deleted": each("*.idx", lambda path: path.unlink()),
    "terms cut short": each("*.term", swap(b"")),
    "all overwritten": each("[!.]*", swap(b"junk" * 100)),
    "terms rotten": each("*.term", rot),
    "postings rotten": each("*.idx", rot),
    "columns rotten": each("*.fast", rot),
}


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_index_mends_itself(harm, restarted):
    article("Harbour fire")
    assert total("fire") == 1
    HARMS[harm]()
    if restarted:
        index.forget()
    with suppress(index.NotReady):  # rot shows only when it is read
        total("fire")
    assert total("fire") == 1
    article("Fire is out")
    assert total("fire") == 2


def test_a_failed_rebuild_leaves_the_old_index_and_no_litter(monkeypatch):
    article("Harbour fire")
    assert command("update_index", "--rebuild") == "Articles in the index: 1\n"
    before = set(search_folder().iterdir())

    def full_disk(*args):
        raise OSError("No space left on device")

    monkeypatch.setattr(writer, "documents", full_disk)
    with pytest.raises(OSError, match="No space"):
        writer.update_index(rebuild=True)
    assert (total("fire"), set(search_folder().iterdir())) == (1, before)


def test_while_a_large_index_is_built_searches_use_the_deleted_one_or_are_asked_to_wait(monkeypatch, client):
    article("Harbour fire")
    assert total("fire") == 1
    monkeypatch.setattr(index, "SMALL", 0)
    monkeypatch.setattr(index.followed, "is_set", lambda: True)
    shutil.rmtree(search_folder())
    assert total("fire") == 1
    index.forget()
    waiting = client.get("/search/?q=fire")
    assert (waiting.status_code, waiting["Retry-After"], client.get("/").status_code) == (503, "15", 200)
    follow()
    assert total("fire") == 1
