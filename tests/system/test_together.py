"""Processes that share one database keep out of each other's way."""

import json
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise

import pytest

from benchmarks.harness.news import News, Size
from benchmarks.rig.servers import wait_for
from benchmarks.rig.visitors import Crowd
from tests.system.newsroom import FIRE, found, import_articles, open_for_readers, readers_who_clicked, runs


@pytest.fixture
def webhook():
    """Its address, and the titles of the messages that it has received."""
    titles = []

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            titles.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["title"])
            self.send_response(200)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Hook) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/hook", titles
        server.shutdown()


def test_two_hosts_agree_and_nothing_happens_twice(production_site, new_site, webhook):
    """Each has its own data folder, web process and workers, and even a beat, so every job is sent twice."""
    address, received = webhook
    one = open_for_readers(production_site)
    one.env["GROUNDSWELL_WEB_PROCESSES"] = "1"
    other = new_site(**one.env | {"GROUNDSWELL_DATA_DIR": "data"})
    one.shell(f"AlertSettings(watched_terms='harbour').save(); Destination(name='Desk', address={address!r}).save()")
    one.shell("Site(private_hosts='127.0.0.1').save()")
    hosts = [one.start(), other.start()]

    with Crowd(hosts, "harbour fire", at_once=2) as crowd:
        crowd.wait_for_more()
        before = found(one, "harbour fire")
        assert len(before) == len(FIRE)
        import_articles(other, ["Inquiry into the harbour fire opens"])
        one.shell(f"Article.objects.filter(title={FIRE[1]!r}).withdraw()")
        for host in hosts:
            wait_for(lambda host=host: len({*found(host, "harbour fire")} ^ {*before}) == 2, "both changes to show")
        assert found(one, "harbour fire") == found(other, "harbour fire")

        wait_for(lambda: received, "an alert")
        count = len(runs(one))
        # Long enough for each beat to have had the alerts looked at again.
        wait_for(lambda: len(runs(one)) >= count + 7, "seven more runs")

    assert set(crowd.readers("stored")) == set(readers_who_clicked(one))
    moments = one.column("SELECT as_of FROM mining_run WHERE analysis = 'topics' ORDER BY as_of")
    assert min(later - earlier for earlier, later in pairwise(moments)) >= timedelta(seconds=2.5)
    assert len(received) == len(set(received))
    assert one.shell("print(Alert.objects.filter(kind='watched').count())") == "1"
    assert one.shell("print(*{delivery.attempts for delivery in Delivery.objects.exclude(sent=None)})") == "1"


def test_importing_and_mining_while_readers_click_locks_nobody_out_of_sqlite(embedded_site, tmp_path):
    news = News(Size(articles=5_000, clicks=150_000), datetime.now(UTC))
    news.articles().write_csv(tmp_path / "articles.csv")
    news.clicks().write_csv(tmp_path / "clicks.csv")
    site = open_for_readers(embedded_site).start()
    with Crowd([site], "harbour fire") as crowd:
        crowd.wait_for_more()
        articles = site.spawn("import_articles", tmp_path / "articles.csv")
        assert site.run("import_clicks", tmp_path / "clicks.csv", "--json")["added"] == 150_000
        assert articles.wait() == 0
        site.run("mine")
        site.run("backup", tmp_path / "backup.zip")
    assert set(crowd.verdicts()) == {"stored"}
    assert set(crowd.searches) == {200}
    assert "locked" not in site.log
    assert site.column("SELECT error FROM mining_run WHERE status = 'failed'") == []
