"""Imports as real processes: killed, under load, under caps, and uploaded through a browser."""

import gzip
import io
import json
import subprocess
import sys
import time

import openpyxl
import pytest

from tests.portal.intake.samples import CLICKS, many_clicks

HEADER = "time,user,query,url\n"
# Runs a command with at most 2 GiB and 60 s of processor time, then prints its peak memory in MiB.
CAPPED = """
import resource, subprocess, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
subprocess.run(sys.argv[1:], stderr=subprocess.STDOUT)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> (20 if sys.platform == "darwin" else 10))
"""


def capped(site, *arguments):
    command = [sys.executable, "-c", CAPPED, *site.program, *map(str, arguments)]
    env = site.env | {"POLARS_MAX_THREADS": "2"}  # each thread's stack counts toward the cap
    said, _, peak = subprocess.run(command, env=env, capture_output=True, text=True).stdout.strip().rpartition("\n")
    return said, int(peak)


def test_a_killed_import_is_run_again_with_nothing_lost_or_doubled(site, tmp_path):
    (log := tmp_path / "log.csv").write_text(HEADER + many_clicks(40_000) * 2)
    site.run("migrate")
    # It dies inside its second transaction, when rows are written and not yet committed.
    killed = site.attempt(
        "shell",
        "--command",
        f"""
import os
from django.core.management import call_command
from portal.intake.clicks import ActionWriter
def write(self, rows, _write=ActionWriter._write, _kill=os.kill, _pid=os.getpid()):
    added = _write(self, rows)
    return _kill(_pid, 9) if self._report.added else added
ActionWriter._write = write
call_command("import_clicks", {str(log)!r})
""",
    )
    assert killed.returncode == -9
    again = site.run("import_clicks", log, "--json")
    assert 0 < again["unchanged"] == 80_000 - again["added"] < 80_000
    assert site.shell("print(Click.objects.count(), Article.objects.count())") == "80000 499"


def test_two_imports_of_one_log_at_once_store_it_once(site, tmp_path):
    (log := tmp_path / "log.csv").write_text(HEADER + many_clicks(20_000))
    site.run("migrate")
    other = site.spawn("import_clicks", log)
    site.run("import_clicks", log)
    assert other.wait() == 0
    assert site.shell("print(Click.objects.count(), Article.objects.count())") == "20000 499"


def test_embedded_clicks_are_stored_while_an_import_runs(embedded_site, tmp_path):
    site = embedded_site
    (log := tmp_path / "log.csv").write_text(HEADER + many_clicks(150_000))
    (articles := tmp_path / "articles.csv").write_text("url,title\nhttps://news.example/fire,Harbour fire\n")
    site.run("migrate")
    site.run("import_articles", articles)
    site.serve()
    importing, clicks = site.spawn("import_clicks", log), 0
    with site.client() as reader:
        while importing.poll() is None:
            assert reader.get("/go/1/").headers["Groundswell-Click"] == "stored"
            clicks += 1
            time.sleep(0.15)  # a quicker reader would be throttled
    assert (importing.returncode, "locked" in site.log) == (0, False)
    live, amid = site.shell("""
        imported, live = Click.objects.exclude(identity=None).order_by("pk"), Click.objects.filter(identity=None)
        print(live.count(), live.filter(pk__range=(imported.first().pk, imported.last().pk)).count())
    """).split()
    assert int(live) == clicks
    assert int(amid) >= 3  # they got in between the import's transactions


def test_memory_stays_flat_as_a_file_grows(embedded_site, tmp_path):
    embedded_site.run("migrate")
    peaks = []
    for rows in (300_000, 900_000):
        (log := tmp_path / "log.csv").write_text(HEADER + many_clicks(rows))
        said, peak = capped(embedded_site, "import_clicks", log, "--json", "--dry-run")
        assert json.loads(said)["added"] == rows
        peaks.append(peak)
    assert peaks[1] < 1.3 * peaks[0]


def far_corner():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "time"
    book.save(file := io.BytesIO())
    return file.getvalue()


def clicks_past_the_limits():
    """Each file's name, content and message."""
    row = '{"time": 1773000000, "user": "anna", "query": "%s"}'
    yield "line.csv", CLICKS + "x" * 30_000_000, "line 5: the line is longer than 2,000,000 characters"
    yield "field.csv", f"{HEADER}1773000000,anna,{'x' * 501},", "line 2: query is longer than 500 characters"
    yield "url.csv", f"{HEADER}1773000000,anna,,https://n.example/{'x' * 2048}", "at most 2,048 characters"
    yield "fields.csv", HEADER + "x," * 900_000, "900001 fields where the header has 4"
    yield "quotes.csv", HEADER + '1773000000,anna,",\n' + "x" * 3_000_000, "line 2: a quote opens a field"
    yield "nested.jsonl", row % "fire" + '\n{"a":' + "[" * 500_000, "line 2: the JSON is nested too deeply"
    yield "object.json", f"[{row % 'fire'}, {row % ('x' * 30_000_000)}]", "or longer than 2,000,000 characters"
    yield "packed.gz", gzip.compress(HEADER.encode()) + gzip.compress(b"x" * 2**24) * 1000, "over 500 times its size"
    yield "corner.xlsx", far_corner(), "reaches column XFD and row 1,048,576"
    yield "large.xlsx", b"PK\x03\x04" + bytes(101 * 2**20), "may hold 100 MiB"


def articles_past_the_limits():
    row = "url,title,text,source\nhttps://n.example/1,{},{},{}"
    yield "title.csv", row.format("x" * 2001, "", ""), "title is longer than 2,000 characters"
    yield "text.csv", row.format("Fire", "x " * 500_001, ""), "text is longer than 1,000,000 characters"
    yield "source.csv", row.format("Fire", "", "x" * 201), "source is longer than 200 characters"
    yield "large.rss", f"<rss>{'<item/>' * 10_000_000}</rss>", "larger than the limit of 64 MiB"


def posts_past_the_limits():
    yield "text.csv", f"time,text\n1773000000,{'x' * 100_001}", "text is longer than 100,000 characters"
    yield "author.csv", f"time,text,author\n1773000000,Fire,{'x' * 201}", "author is longer than 200 characters"


PAST_THE_LIMITS = {
    "clicks": clicks_past_the_limits,
    "articles": articles_past_the_limits,
    "posts": posts_past_the_limits,
}


@pytest.mark.parametrize("kind", PAST_THE_LIMITS)
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's cap on memory")
def test_input_past_each_limit_is_refused_under_a_cap_on_memory_and_time(kind, embedded_site, tmp_path):
    embedded_site.run("migrate")
    messages = {}
    for name, content, message in PAST_THE_LIMITS[kind]():
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        messages[tmp_path / name] = message
    said, peak = capped(embedded_site, f"import_{kind}", *messages)
    for path, message in messages.items():
        assert any(str(path) in line and message in line for line in said.splitlines()), said
        path.unlink()
    assert peak < 600


def test_an_upload_is_imported_by_a_worker_on_another_host(production_site, new_site, page, tmp_path):
    web = production_site
    web.serve()
    new_site(**{name: web.env[name] for name in ("DATABASE_URL", "REDIS_URL")}).spawn("worker")
    (log := tmp_path / "log.csv").write_text(CLICKS)
    page.goto(f"{web.url}/admin/intake/upload/add/")
    page.fill("[name=username]", "ada")
    page.fill("[name=password]", web.add_user("ada", "admin"))
    page.press("[name=password]", "Enter")
    page.set_input_files("[name=file]", log)
    page.click("text=Upload and preview")
    page.wait_for_selector("text=Zürich harbour fire")
    page.click("[name=_import]")
    page.wait_for_selector("text=Added")
    assert web.shell("print(Click.objects.count(), Piece.objects.count())") == "3 0"
