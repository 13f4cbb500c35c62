import gzip
import json
import re
from calendar import timegm
from datetime import UTC
from zoneinfo import ZoneInfo

import feedparser
import pytest

from portal.articles.models import Article
from portal.intake.feeds.dates import parse_date
from portal.intake.feeds.parse import FeedError, parse_feed
from tests.portal.factories import command
from tests.portal.sources.feeds import follow, item, poll_again, rss
from tests.shared import shared

# Each file's number of items, and of its first: a word of the title, a word of the text, and the instant in UTC.
REAL = {
    "encoding.rss": (40, "Raríssimas", "criança", "2018-01-03 13:47:00"),
    "guardian.rss": (55, "discord", "president’s", "2018-01-31 07:26:05"),
    "heise.atom": (15, "WildFly", "verfügbare", "2016-02-01 16:22:00"),
    "inessential.json": (20, "Breakpoints", "I’ll", "2017-06-03 05:05:47"),
    "kc0011.rss": (20, "和平鸽", "品相", "2020-01-10 06:33:00"),
    "rss_1.0_iso8859.xml": (1, "Glasfaserförderung", "Förderung", "2023-01-25 18:03:02"),
    "rss_2.0_bbc.xml": (1, "Aurelius", "Machiavelli", "2021-02-25 10:15:00"),
    "rss_2.0_ilmessaggero.xml": (1, "è", "pomeriggio", "2022-11-15 23:38:15"),
    "shinpaideshou-news-sitemap.xml": (3, "Reischauer", "", "2017-04-25 10:00:36"),
}
ATOM = '<feed xmlns="http://www.w3.org/2005/Atom" {}>{}<entry><title>Fire</title><link href="fire"/></entry></feed>'


def first(text, address="https://news.example/feeds/all"):
    return parse_feed(text.encode(), address).items[0]


def test_every_real_feed_is_tested():
    assert {path.name for path in shared("data/feeds").iterdir()} == set(REAL)


@pytest.mark.parametrize("name", REAL)
def test_a_real_feed_imports_with_its_text_and_dates_and_only_once(name):
    count, title, text, instant = REAL[name]
    arguments = ["import_articles", shared(f"data/feeds/{name}"), "--timezone", "Asia/Shanghai", "--json"]
    assert command(*arguments) == {"added": count, "updated": 0, "unchanged": 0, "rejected": 0}
    assert command(*arguments) == {"added": 0, "updated": 0, "unchanged": count, "rejected": 0}
    articles = list(Article.objects.public().order_by("pk"))
    assert (title in articles[0].title, text in articles[0].text) == (True, True)
    assert (len(articles), f"{articles[0].published:%F %T}") == (count, instant)
    assert {one.dated_by for one in articles} == {"publisher"}
    assert not any(re.search(r"\ufffd|Ã[£©§]|&\w+;|</\w+>", one.title + one.text) for one in articles)


@pytest.mark.parametrize("name", REAL)
def test_a_real_feed_is_polled_as_it_is_imported(web, name):
    body = shared(f"data/feeds/{name}").read_bytes()
    source = follow(web.serve("/feed", body, Content_Type="text/xml"))
    assert REAL[name][1] in source.articles.earliest("pk").title
    web.serve("/feed", gzip.compress(body))
    assert poll_again(source).outcome == f"0 added, 0 updated, {REAL[name][0]} unchanged, 0 rejected."


@pytest.mark.parametrize("name", [name for name in REAL if "json" not in name and "sitemap" not in name])
def test_every_item_agrees_with_feedparser(name):
    body = shared(f"data/feeds/{name}").read_bytes()
    for ours, theirs in zip(parse_feed(body).items, feedparser.parse(body).entries, strict=True):
        link = theirs.get("feedburner_origlink", theirs.link)  # the page that readers end up on
        assert (ours.url, ours.title) == (link, " ".join(theirs.title.split()))
        if name not in ("kc0011.rss", "rss_2.0_ilmessaggero.xml"):  # whose dates it cannot read
            assert ours.published.timestamp() == timegm(theirs.get("published_parsed") or theirs.updated_parsed)


@pytest.mark.parametrize(
    "written",
    [
        "Thu, 09 Jul 2026 14:00:00 CEST",
        "Thu, 09 Jul 2026 19:00:00 GMT+7",
        "Thu, 9 Jul 2026 08:00 EDT",
        "Thu, 09 Jul 2026 17:30:00 +0530 (IST)",
        "Thu, 09 Jul 2026 20:00:00 CST",
        "2026-07-09T12:00:00.000Z",
        "2026-07-09 20:00:00",
        "2026/7/9 20:00",
        "09.07.2026 20:00",
        "July 9, 2026 8:00 PM",
        "Чт, 09 июля 2026 15:00:00 +0300",
        "Thu, 09 Jul 26 12:00:00 GMT",
        "Thu Jul 09 12:00:00 +0000 2026",
        "gio, 09 lug 2026 14:00:00 +0200",
        "1783598400",
    ],
)
def test_dates_name_the_right_instant_in_a_feed_from_china(written):
    assert parse_date(written, ZoneInfo("Asia/Shanghai")).isoformat() == "2026-07-09T12:00:00+00:00"


@pytest.mark.parametrize("written", ["", "yesterday", "9 July", "03/04/2026", "1970-01-01T00:00Z", "2026-02-30T00:00Z"])
def test_a_doubtful_date_is_no_date(written):
    assert parse_date(written, UTC) is None


@pytest.mark.parametrize(
    ("attribute", "link", "address", "url"),
    [
        ('xml:base="https://base.example/a/"', "", "https://feed.example/b/c", "https://base.example/a/fire"),
        ('xml:base="/a/"', "", "https://feed.example/b/c", "https://feed.example/a/fire"),
        (
            "",
            '<link rel="self" href="https://self.example/d/e"/>',
            "https://feed.example/b/c",
            "https://feed.example/b/fire",
        ),
        ("", '<link rel="self" href="https://self.example/d/e"/>', "", "https://self.example/d/fire"),
    ],
)
def test_a_relative_link_follows_the_base_then_the_address_then_the_self_link(attribute, link, address, url):
    assert first(ATOM.format(attribute, link), address).url == url


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("&lt;script&gt;alert(1)&lt;/script&gt;", "<script>alert(1)</script>"),
        ("<![CDATA[Fish &amp; <b>chips</b>]]>", "Fish & chips"),
        ("AT&T&nbsp;&eacute;\x0b &amp;#8217;", "AT&T é ’"),
        ("=1+1", "=1+1"),
    ],
)
def test_titles_are_text(written, title):
    assert first(rss(item("/fire", written))).title == title


def test_the_fullest_text_is_kept_without_markup():
    more = "<description>Short.</description>"
    more += "<content:encoded>&lt;p>One&lt;/p>&lt;script>x&lt;/script>&lt;p>Two more</content:encoded>"
    found = first(rss(item("/fire?a=1&b=2", more=more)))
    assert (found.url, found.text) == ("https://news.example/fire?a=1&b=2", "One\nTwo more")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252", "gb18030"])
def test_a_declared_or_marked_encoding(encoding):
    text = rss(item("/fire", "Zürich’s fire")).replace("?>", f' encoding="{encoding.removesuffix("-sig")}"?>')
    assert parse_feed(text.encode(encoding)).items[0].title == "Zürich’s fire"


def test_a_json_feeds_post_without_a_title_is_named_by_its_opening():
    found = first(json.dumps({"items": [{"id": 7, "url": "/fire", "content_html": "<p>Smoke.</p><p>More.</p>"}]}))
    assert (found.external_id, found.url, found.title) == ("7", "https://news.example/fire", "Smoke.")


def test_entities_are_neither_expanded_nor_fetched(web, tmp_path):
    (secret := tmp_path / "secret").write_text("secret")
    entities = f'<!ENTITY a "aaaa"><!ENTITY b SYSTEM "{secret.as_uri()}"><!ENTITY c SYSTEM "{web.url}/c">'
    text = rss(item("/fire", "&a; &b; &c;")).replace("?>", f"?><!DOCTYPE rss [{entities}]>")
    assert (first(text).title, web.requests) == ("&a; &b; &c;", [])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "empty"),
        (b"<!doctype html><html>", "a web page"),
        (b"<opml></opml>", "add_source"),
        (b'{"error": 1}', "not a JSON Feed"),
        (b"<rss><channel><item>", "cut short"),
        (b"\x1f\x8bnot gzip", "damaged"),
    ],
)
def test_what_is_no_feed_is_named(body, cause):
    with pytest.raises(FeedError, match=cause):
        parse_feed(body)
