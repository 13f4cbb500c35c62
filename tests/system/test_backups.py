import json
import stat
from zipfile import ZipFile

import pytest

from benchmarks.rig.servers import wait_for
from benchmarks.rig.sites import Site
from tests.system import backups, inside
from tests.system.inside import call

COUNT = "SELECT count(*) FROM activity_click"
RELEASES = sorted(backups.FOLDER.glob("*.zip"))


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("original"))
    site.run("migrate")
    call(site, backups.furnish)
    site.run("backup", "site.zip")
    return site.folder / "site.zip", site.run("topics", "--json")


def test_every_table_moves_from_sqlite_to_postgresql_and_back(embedded_site, production_site, new_site, tmp_path):
    embedded_site.run("migrate")
    call(embedded_site, inside.fill_every_table)
    expected = call(embedded_site, inside.every_row)
    assert all(expected.values())
    expected |= {table: [] for table in ("django_session", "intake_upload", "intake_piece", "mining_embedding")}
    expected["activity_rollup"] = [[*row[:2], *["null"] * len(row[2:])] for row in expected["activity_rollup"]]
    expected["activity_secret"] = [row for row in expected["activity_secret"] if "null" in row]  # the salt is left out

    # No id is given out twice, not even that of a deleted row.
    for source, target, next_id in ((embedded_site, production_site, "9002"), (production_site, new_site(), "9003")):
        source.run("backup", tmp_path / "all.zip")
        target.run("restore", tmp_path / "all.zip")
        assert call(target, inside.every_row) == expected
        assert target.shell("print(Group.objects.create(name='next').pk); Group.objects.last().delete()") == next_id


def test_a_backup_is_of_one_instant_while_the_site_is_written_to(site, new_site, tmp_path):
    site.run("migrate")
    writer = site.spawn("shell", "-c", "from tests.system import inside; inside.write_articles_with_a_click_each()")
    wait_for(lambda: site.column(COUNT)[0], "the first click")
    rows = site.run("backup", tmp_path / "busy.zip", "--json")["rows"]
    assert writer.poll() is None
    site.stop()
    assert rows["articles_article"] == rows["articles_articleurl"] == rows["activity_click"] > 0
    assert site.column(COUNT)[0] > rows["activity_click"]
    assert new_site().run("restore", tmp_path / "busy.zip", "--json")["rows"] == rows


def test_restoring_brings_back_the_same_topics_and_never_overwrites(backup, site):
    path, topics = backup
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    site.run("migrate")
    site.run("restore", path)
    site.add_user("newcomer", "editor")
    again = site.attempt("restore", path)
    assert again.returncode == 1
    assert "restoring never overwrites" in again.stderr
    assert site.run("topics", "--json") == topics
    assert site.shell("print(User.objects.count())") == "2"


def test_there_is_a_backup_to_open():
    assert RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_the_backup_of_every_release_opens(release, site):
    site.run("restore", release)
    fire, strike = site.run("topics", "--json")["topics"]
    assert (fire["title"], fire["readers"], strike["readers"]) == (backups.RENAMED, 60, 20)
    signs_in = f"print(User.objects.get(username={backups.ADMIN!r}).check_password({backups.PASSWORD!r}))"
    assert site.shell(signs_in) == "True"
    site.run("mine", "--as-of", "2026-03-09T12:05Z")
    assert site.run("topics", "--json")["topics"][0]["id"] == fire["id"]


def _rewritten(path, target, change):
    with ZipFile(path) as original, ZipFile(target, "w") as copy:
        for name in original.namelist():
            copy.writestr(name, change(name, original.read(name)))


def _from_the_future(name, content):
    if name != "manifest.json":
        return content
    return json.dumps(json.loads(content) | {"migrations": [["articles", "9999_later"]]})


def test_a_file_that_cannot_be_restored_is_named_and_changes_nothing(backup, embedded_site):
    path, folder = backup[0], embedded_site.folder
    (folder / "short.zip").write_bytes(path.read_bytes()[:5000])
    _rewritten(path, folder / "later.zip", _from_the_future)
    _rewritten(path, folder / "damaged.zip", lambda name, content: b"?" if "mining_run/" in name else content)
    causes = {"absent": "No such file", "short": "cut short", "later": "a later release", "damaged": "is damaged"}
    for name, cause in causes.items():
        refusal = embedded_site.attempt("restore", f"{name}.zip")
        assert (refusal.returncode, refusal.stderr.count("\n")) == (1, 1)
        assert cause in refusal.stderr
    embedded_site.run("restore", path)


def test_a_backup_replaces_no_other_kind_of_file(embedded_site):
    embedded_site.run("migrate")
    notes = embedded_site.folder / "notes.txt"
    notes.write_text("precious")
    assert "is no backup" in embedded_site.attempt("backup", notes).stderr
    assert notes.read_text() == "precious"
