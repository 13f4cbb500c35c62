"""Things break while readers search and click. No stored click is lost, and the site recovers by itself."""

import os
import random
import resource
import shutil
from contextlib import contextmanager, suppress

import psutil
import psycopg
import pytest

from benchmarks.rig.servers import Postgres, Redis, wait_for
from benchmarks.rig.sites import Site
from benchmarks.rig.visitors import Crowd, signed_in
from tests.programs import need
from tests.system.newsroom import (
    FIRE,
    found,
    import_articles,
    listed,
    losses,
    open_for_readers,
    readers_who_clicked,
    runs,
)

QUERY = "harbour fire"


@pytest.fixture(scope="module")
def database():
    need("initdb")
    with Postgres() as server:  # with fsync, and of our own, since it gets killed
        yield server


@pytest.fixture(scope="module")
def broker():
    need("redis-server", "valkey-server")
    with Redis() as server:
        yield server


@pytest.fixture(scope="module")
def running(database, broker, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), DATABASE_URL=database.url, REDIS_URL=broker.url) as site:
        yield open_for_readers(site).start()


@pytest.fixture
def production(running):
    """One site suffers each fault in turn."""
    yield running
    print(running.log[-20_000:])


@contextmanager
def under_load(site):
    """Afterwards, readers are served, topics are mined, and each click that was said to be stored is there once."""
    with Crowd([site], QUERY) as crowd:
        crowd.wait_for_more()
        yield crowd
        crowd.wait_for_more()
        crowd.wait_for_searches()
        before = runs(site)
        wait_for(lambda: runs(site) != before, "a new run")
    stored = readers_who_clicked(site)
    assert set(crowd.readers("stored")) <= set(stored)
    assert len(stored) == len(set(stored))


def family(site, command):
    return psutil.Process(site.processes[command].pid).children(recursive=True)


def kill(site, command, module):
    """Kill, without warning, the Python processes that a command has started, and leave the command to notice."""
    doomed = [process for process in family(site, command) if "python" in process.name()]
    assert any(module in process.cmdline() for process in doomed)
    for process in doomed:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def test_the_web_server_is_killed(production):
    with under_load(production) as crowd:
        kill(production, "serve", "granian")
        crowd.wait_for_more("unanswered", 1)
    assert set(crowd.verdicts()) == {"stored", "unanswered"}


def test_a_worker_is_killed_halfway_through_storing_a_run(production, database):
    editor = signed_in(production, "editor")
    blocked = "SELECT count(*) FROM pg_locks WHERE relation = 'mining_finding'::regclass AND NOT granted"
    with under_load(production):
        wait_for(lambda: listed(editor), "a topic")
        with psycopg.connect(database.url) as obstacle:
            obstacle.execute("LOCK TABLE mining_finding IN EXCLUSIVE MODE")  # it can be read and not written
            wait_for(lambda: obstacle.execute(blocked).fetchone()[0], "a run to store its row and come to its topics")
            shown = runs(production)
            assert FIRE[0] in listed(editor)[0]
            kill(production, "worker", "celery")
            assert runs(production) == shown
        assert FIRE[0] in listed(editor)[0]
    since = f"Run.objects.done('topics').filter(pk__gte={shown[-1]})"
    assert production.shell(f"print({since}.filter(findings=None).count())") == "0"


def test_redis_is_killed(production, broker):
    with under_load(production) as crowd:
        broker.kill()
        try:
            crowd.wait_for_more(count=60)
            assert "Redis does not answer" in production.attempt("doctor", "broker").stdout
            assert signed_in(production, "editor").get("/api/v1/runs/").status_code == 200
        finally:
            broker.start()
    assert set(crowd.verdicts()) == {"stored"}
    assert set(crowd.searches) == {200}


def test_postgresql_is_killed(production, database):
    lost_before = losses(production)
    with under_load(production) as crowd:
        database.kill()
        try:
            crowd.wait_for_more("not_stored")
            assert not production.healthy()
        finally:
            database.start()
    assert set(crowd.verdicts()) == {"stored", "not_stored"}  # so every reader reached the article
    lost = crowd.verdicts()["not_stored"]
    wait_for(lambda: losses(production) >= lost_before + lost, "the losses to be counted")
    assert QUERY.split(maxsplit=1)[0] not in production.log.lower()


def delete(folder):
    shutil.rmtree(folder, ignore_errors=True)


def overwrite(folder):
    for path in folder.glob("*/*"):
        with suppress(FileNotFoundError), path.open("r+b") as file:
            file.write(random.Random(0).randbytes(path.stat().st_size))


def truncate(folder):
    """A process that has the files mapped may die of it, and is then started again."""
    for path in folder.glob("*/*"):
        with suppress(FileNotFoundError):
            os.truncate(path, 0)


@pytest.mark.parametrize("harm", [delete, overwrite, truncate])
def test_the_search_index_is_harmed(production, harm):
    with under_load(production) as crowd:
        expected = found(production, QUERY)
        assert len(expected) == len(FIRE)
        harm(production.data / "search")
        import_articles(production, [f"Ferry {harm.__name__}s its timetable"])
        wait_for(lambda: found(production, f"{harm.__name__}s"), "a new article to be found")
        wait_for(lambda: found(production, QUERY) == expected, "the old articles to be found")
    assert set(crowd.verdicts()) <= ({"stored", "unanswered"} if harm is truncate else {"stored"})


def limit_files(site, size):
    """Past this size, the site's processes can write no file, as on a full disk."""
    for process in family(site, "serve"):
        with suppress(psutil.NoSuchProcess):
            process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@pytest.mark.skipif(not psutil.LINUX, reason="needs Linux, to change the limits of a running process")
def test_the_disk_of_an_embedded_site_fills_up(embedded_site):
    site = open_for_readers(embedded_site).start()
    with under_load(site) as crowd:
        wait_for(lambda: runs(site), "the first run")
        limit_files(site, 0)
        import_articles(site, ["Ferry changes its timetable"])
        crowd.wait_for_more("not_stored", 200)
        limit_files(site, resource.RLIM_INFINITY)
        wait_for(lambda: found(site, "ferry"), "the article that came meanwhile to be found")
    assert set(crowd.verdicts()) == {"stored", "not_stored"}
    assert set(crowd.searches) == {200}
    wait_for(lambda: losses(site) >= crowd.verdicts()["not_stored"], "the losses to be counted")
    assert site.column("PRAGMA integrity_check") == ["ok"]
