"""A first `adaptive` run against fetching its window, and the next minute's run against the first."""

import os
import re
from collections.abc import Iterator
from datetime import timedelta

import psycopg

from benchmarks.harness import Bench, Row, timed
from portal.activity.columns import roll_up
from portal.activity.models import Rollup
from portal.mining.runs import TOPICS
from portal.mining.schedule import run_now

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)
_FETCH = "SELECT time, reader, network, query, article_id, channel FROM activity_click WHERE time >= %s AND time < %s"
_FROM_SCRATCH = """
    from django.core.management import call_command
    call_command("mine", "--as-of={}", "--only=topics", verbosity=0)
    print(open("/proc/self/status").read())
"""


def measure(bench: Bench) -> Iterator[Row]:
    bench.fill("articles", "clicks")
    at = bench.end - MINUTE
    run_now(TOPICS, None, at - 2000 * DAY)  # loads the code, and finds no data to remember
    with psycopg.connect(os.environ["DATABASE_URL"]) as plain:
        fetch = timed(lambda: plain.execute(_FETCH, [at - DAY, at]).fetchall(), 3)
    first = timed(lambda: run_now(TOPICS, None, at))
    roll_up()
    following = timed(lambda: run_now(TOPICS, None, bench.end))

    reused = bench.site.run("topics", "--top=100", "--json")
    Rollup.objects.all().delete()
    status = bench.site.shell(_FROM_SCRATCH.format(bench.end.isoformat()))
    peak = int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) / 2**20
    same = bool(reused["topics"]) and bench.site.run("topics", "--top=100", "--json") == reused
    note = f"with no rollups; {peak:.2f} GiB at the peak"
    yield Row("First `adaptive` run", "Fetching the window through psycopg", first, fetch, 1 / 3, "s", note, peak < 2)
    note = "the same topics as from scratch" if same else "its topics differ from those mined from scratch"
    yield Row("The next minute's run", "The first run", following, first, 3, "s", note, same)
