"""Committed click redirects a second, under wrk. Each click is another reader's, on any of the articles."""

import re
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from django.db.models import Max, Min

from benchmarks.harness import Bench, Row
from benchmarks.rig.servers import program
from benchmarks.rig.sites import BROWSER
from benchmarks.speed._gunicorn import Gunicorn
from portal.activity.models import Click
from portal.articles.models import Article

ROUNDS, SECONDS, CONNECTIONS = 5, 3, 32
SCRIPT = """
request = function()
  local address = math.random(11, 99) .. "." .. math.random(255) .. "." .. math.random(255) .. "." .. math.random(254)
  local path = "/go/" .. math.random(%d, %d) .. "/?q=harbour+fire+" .. math.random(5000) .. "&p=2&s=1"
  return wrk.format("GET", path, {["User-Agent"] = "%s", ["X-Forwarded-For"] = address})
end
"""


def measure(bench: Bench) -> Iterator[Row]:
    program("wrk")
    bench.fill("articles")
    ids = Article.objects.aggregate(first=Min("pk"), last=Max("pk"))
    script = bench.folder / "clicks.lua"
    script.write_text(SCRIPT % (ids["first"], ids["last"], BROWSER))
    bench.site.env["GROUNDSWELL_PROXIES"] = "1"
    bench.index()
    bench.site.serve()
    with Gunicorn(bench.site) as stock:
        rounds = [[_rate(url, script) for url in (bench.site.url, stock.url)] for _ in range(1 + ROUNDS)][1:]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    note = f"{ours:,.0f} against {theirs:,.0f} a second, over {CONNECTIONS} connections"
    yield Row("A committed click redirect", "A stock Django view on gunicorn", 1 / ours, 1 / theirs, 2.5, note=note)


def _rate(url: str, script: Path) -> float:
    before = Click.objects.count()
    options = ["--threads=1", f"--connections={CONNECTIONS}", f"--duration={SECONDS}", f"--script={script}"]
    report = subprocess.run([program("wrk"), *options, url], capture_output=True, text=True, check=True).stdout
    answered, rate = re.findall(r"(\d+) requests in.*Requests/sec: *([\d.]+)", report, re.DOTALL)[0]
    if "Non-2xx" in report or Click.objects.count() - before < int(answered):
        raise RuntimeError(f"Not every click was stored and redirected:\n{report}")
    return float(rate)
