"""What a running site holds and costs, for the sizing in docs/performance.md. It goes to standard error."""

import sys
from functools import partial

import psutil

from benchmarks.harness import timed
from benchmarks.rig.sites import Site
from benchmarks.rig.visitors import signed_in
from benchmarks.speed._survey import MIB, pages_of, peak_of
from portal.mining.models import Run

SLOWEST = 15
TABLES = ("articles_article", "articles_articleurl", "activity_click", "activity_rollup", "mining_finding")


def print_sizing(site: Site, query: str) -> None:
    def say(amount: float, unit: str, what: str) -> None:
        print(f"{amount:10.3f} {unit:<4}{what}", file=sys.stderr)

    for table in TABLES:
        say(site.column(f"SELECT pg_total_relation_size('{table}')")[0] / MIB, "MiB", f"table {table}")
    say(sum(file.stat().st_size for file in (site.data / "search").glob("*/*")) / MIB, "MiB", "search index")
    for run in Run.objects.order_by("pk"):
        say(run.seconds, "s", f"run of {run.analysis} {run.error}")
    for name, process in site.processes.items():
        for child in psutil.Process(process.pid).children(recursive=True):
            queue = next((word for word in child.cmdline() if word.startswith("--queues")), "")
            say(peak_of(child.pid) / MIB, "MiB", f"peak of a process of {name} {queue}")
    admin = signed_in(site, "admin")
    pages = {route: timed(partial(admin.get, at)) for route, at in pages_of(admin, f"/search/?q={query}").items()}
    for route in sorted(pages, key=pages.__getitem__, reverse=True)[:SLOWEST]:
        say(pages[route], "s", f"/{route}")
