"""From a burst's first clicks to the editor's page, on a whole running site at its default settings."""

from collections.abc import Iterator

import polars as pl
from django.utils import timezone

from benchmarks.harness import Bench, Row
from benchmarks.rig.servers import wait_for
from benchmarks.rig.visitors import Crowd, signed_in
from benchmarks.speed._sizing import print_sizing
from portal.mining.models import Run
from portal.mining.runs import TOPICS

MATOMO = 15 * 60
PATIENCE = 300
HEADLINES = ["Harbour fire closes the north docks", "Crews contain harbour fire", "Harbour fire: docks stay shut"]


def measure(bench: Bench) -> Iterator[Row]:
    bench.fill("articles", "clicks")
    bench.index()
    site, news = bench.site, bench.folder / "burst.csv"
    urls = [f"https://news.example/fire/{number}" for number in range(len(HEADLINES))]
    pl.DataFrame({"url": urls, "title": HEADLINES, "published": timezone.now().isoformat()}).write_csv(news)
    site.run("import_articles", news)
    site.run("update_index")
    site.env["GROUNDSWELL_PROXIES"] = "1"  # the crowd plays the proxy too
    editor = signed_in(site.start(), "editor")

    # The worst case is a burst that starts just too late for a run, so the clock starts at that run's moment.
    missed = wait_for(lambda: Run.objects.on_show(TOPICS), "the first run", PATIENCE)
    assert missed
    with Crowd([site], "harbour fire", at_once=2, pause=0.2) as crowd:
        wait_for(lambda: Run.objects.on_show(TOPICS) != missed, "the next run", PATIENCE)
        wait_for(lambda: HEADLINES[0] in editor.get("/topics/", params={"n": 25}).text, "the topic", PATIENCE)
        seconds = (timezone.now() - missed.as_of).total_seconds()
    print_sizing(site, bench.news.queries(2)[1])
    note = f"at worst, with {len(crowd.readers('stored')):,} readers in the burst"
    work, baseline = "From a burst's first clicks to the editor's page", "Matomo's default archiving interval (not run)"
    yield Row(work, baseline, seconds, MATOMO, MATOMO / 90, note=note)
