"""Damaged feeds, lists and pages are read or refused with a message. Nothing else may happen."""

import json
import random
import re
from collections import Counter
from contextlib import suppress
from datetime import UTC

import pytest

from portal.articles.models import Article
from portal.intake.articles import ArticleRecord, save_articles
from portal.intake.bodies import decode
from portal.intake.feeds.opml import read_opml
from portal.intake.feeds.parse import FeedError, is_feed, parse_feed
from portal.intake.pages.reading import read_page
from tests.portal.sources.feeds import item, news_sitemap, rss

ROUNDS = 400
ADDRESS = "https://news.example/feed"
_STORY = {"id": 1, "url": "/fire", "title": "Fire", "content_html": "<p>A</p>", "date_published": "2026-03-09T12:00Z"}
FEEDS = {
    "rss": rss(
        item("/fire", guid="7", more="<pubDate>Mon, 09 Mar 2026 12:00:00 +0100</pubDate><category>City</category>"),
        item("/strike", "<![CDATA[<b>Strike</b>]]>", more="<description>&lt;p&gt;Pay</description>"),
    ),
    "atom": """<?xml version="1.0" encoding="utf-8"?><feed xmlns="http://www.w3.org/2005/Atom" xml:base="/a/">
        <link rel="self" href="/feed"/><entry><id>7</id><title type="html">Fire</title><link href="fire"/>
        <updated>2026-03-09T12:00:00+01:00</updated>
        <content type="xhtml"><div><p>A</p></div></content></entry></feed>""",
    "json": json.dumps({"title": "Post", "items": [_STORY | {"tags": ["a"]}, _STORY]}),
    "sitemap": news_sitemap(("/fire", "Fire"), ("/strike", "Strike")),
    "index": "<sitemapindex><sitemap><loc>/news.xml</loc><lastmod>2026-03-09</lastmod></sitemap></sitemapindex>",
}
OPML = '<opml><body><outline text="A"><outline text="B" xmlUrl="/feed"/></outline></body></opml>'
PAGE = """<html><head><base href="/a/"><title>Fire | Post</title><link rel="canonical" href="fire"><script
    type="application/ld+json">{"@type": "NewsArticle", "headline": "Fire", "datePublished": "2026-03-09"}</script>
    <meta property="og:site_name" content="Post"></head><article><h1>Fire</h1><time datetime="2026"><p>Smoke.</p>"""
_ODD = [
    *rb"""< > " & / : [ ] { } , null true [] {} 1e999 \ud800 \u0000 &#0; &#xD800; &#99999999999; <![CDATA[ ]]> <!-- -->
    <?x?> <a:b> <:> <x/> <item> </item> xmlns:a="" xmlns="}" //[ http:// 9999 0001 -99:99 +2400 utf-16 utf-7 hex idna
    ( *""".split(),
    *(b"\0", b"\xff", b"\xef\xbf\xbe", b" ", "٣²".encode(), b"9" * 5000, b"<p>" * 400, b"[" * 2000),
]


def damaged(text, seed):
    chance = random.Random(seed)
    pieces = re.findall(rb"\w+|\W", text.encode())
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randrange(len(pieces) + 1), chance.randrange(len(pieces) + 1)
        put = chance.choice([[], [chance.choice(_ODD)], [chance.choice(_ODD)], pieces[other : other + 8]])
        pieces[at : at + chance.choice([0, 1, 1, 3])] = put
    return b"".join(pieces)


def storable(items):
    for one in items:
        with suppress(ValueError):
            yield ArticleRecord(
                one.url, one.title, one.published, "", one.text, one.keywords, one.section, one.external_id
            )


@pytest.mark.parametrize("kind", FEEDS)
def test_damaged_feeds(kind):
    outcomes, items = Counter(), set()
    for seed in range(ROUNDS):
        body = damaged(FEEDS[kind], seed)
        is_feed(body)
        try:
            items.update(parse_feed(body, ADDRESS if seed % 2 else "").items)
            outcomes["read"] += 1
        except FeedError:
            outcomes["refused"] += 1
    save_articles(storable(items), polled=True)
    assert min(outcomes["read"], outcomes["refused"]) > ROUNDS / 100
    assert Article.objects.exists() == (kind != "index")


def test_damaged_lists():
    found = set()
    for seed in range(ROUNDS):
        with suppress(FeedError):
            found.update(read_opml(decode(damaged(OPML, seed)), ADDRESS))
    assert ("B", ADDRESS) in found


def test_damaged_pages():
    stories = {read_page(decode(damaged(PAGE, seed)), ADDRESS, UTC).story for seed in range(ROUNDS // 2)}
    assert len(save_articles(storable(stories))) == len(stories) > 10
