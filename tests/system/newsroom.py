"""A small archive for a running site, and what its readers and editors see."""

import csv
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import httpx
from selectolax.lexbor import LexborHTMLParser

from benchmarks.rig.visitors import links

FIRE = ["Harbour fire closes the north docks", "Crews contain harbour fire", "Harbour fire: docks stay shut"]
OTHERS = ["Tram drivers strike over pay", "Museum reopens its east wing", "Rovers win the county cup"]


def import_articles(site, titles, host="https://news.example"):
    path, now = site.folder / "articles.csv", datetime.now(UTC)
    rows = [(f"{host}/{slug(title)}", title, now - timedelta(minutes=30 + n)) for n, title in enumerate(titles)]
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("url", "title", "published"), *rows])
    site.run("import_articles", path)


def slug(title):
    return "-".join(title.lower().replace(":", "").split())


def far_from_midnight(site):
    """Put the site in the zone where it is noon, since readers count anew each day."""
    site.env["GROUNDSWELL_TIME_ZONE"] = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
    return site


def open_for_readers(site, host="https://news.example"):
    """Fill the archive, and have topics mined every five seconds. The site is not started."""
    far_from_midnight(site).env |= {"GROUNDSWELL_PROXIES": "1", "GROUNDSWELL_READER_RATE": "0"}
    site.run("migrate")
    import_articles(site, FIRE + OTHERS, host)
    site.shell("from datetime import timedelta; Tuning(interval=timedelta(seconds=5)).save()")
    return site


def found(site, query):
    """The paths of the results, best first, without counting as a reader. None while the site does not answer."""
    with suppress(httpx.TransportError), site.client(**{"Sec-GPC": "1"}) as client:
        return [link.partition("?")[0] for link in links(client.get("/search/", params={"q": query}), "/go/")]
    return None


def listed(editor):
    """The text of each topic on the editors' list."""
    return [topic.text() for topic in LexborHTMLParser(editor.get("/topics/").raise_for_status().text).css("li.topic")]


def readers_who_clicked(site):
    """For each click, the number of its reader in a `Crowd`."""
    return [int(referrer.rpartition("/")[2]) for referrer in site.column("SELECT referrer FROM activity_click")]


def losses(site):
    return sum(site.column("SELECT count FROM activity_drop WHERE reason = 'not_stored'"))


def runs(site):
    """The ids of the good runs of topics, in order."""
    return site.column("SELECT id FROM mining_run WHERE analysis = 'topics' AND status = 'done' ORDER BY id")
