"""From the address that an admin typed to a feed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from selectolax.lexbor import LexborHTMLParser

from portal.articles.addresses import host_of
from portal.intake.feeds.items import Feed, FeedError, resolve
from portal.intake.feeds.markup import root_name
from portal.intake.feeds.parse import LARGEST_FEED, is_feed, parse_feed
from portal.intake.feeds.sitemaps import names_news
from portal.intake.fetcher import Fetched, Fetcher, FetchError, Unavailable
from portal.intake.pages.metadata import links

MOST_TRIED = 12

_ANNOUNCED = (
    "link[rel~=alternate i]:is([type*=rss i], [type*=atom i], [type*=rdf i], [type$=json i], [type='text/xml' i])"
    ":not([title*='comments feed' i], [title*=kommentar-feed i])"
)
_NOT_NEWS = re.compile(r"[/=]comments\b|/wp-json/|oembed", re.IGNORECASE)
_FEED_PATH = re.compile(r"(?:/(?:feeds?|rss2?|atom)(?:\.\w+)?/?|\.(?:rss|atom))$", re.IGNORECASE)
_USUAL_PATHS = ("feed", "rss", "feed.xml", "rss.xml", "atom.xml", "index.xml", "feed.json", "news-sitemap.xml")


def is_page(answer: Fetched) -> bool:
    """Many feeds are served as text/html, so the body has the last word."""
    return not is_feed(answer.body) and ("html" in answer.media_type or root_name(answer.text) == "html")


def discover(page: Fetched, fetcher: Fetcher) -> tuple[Fetched, Feed]:
    """The first feed that works among those that a web page announces, links to or is likely to have."""
    tried: set[str] = set()
    fresh = (url for url in _candidates(page, fetcher) if url not in tried)
    for url in islice(fresh, MOST_TRIED):
        tried.add(url)
        try:
            answer = fetcher.get(url, limit=LARGEST_FEED).check()
        except FetchError as error:
            if isinstance(error, Unavailable) and host_of(url) == host_of(page.url):
                raise
            continue
        with suppress(FeedError):
            return answer, parse_feed(answer.body, answer.url, content_type=answer.content_type)
    raise FeedError("It is a web page, and no feed was found from it. Give the feed's own address.")


def _candidates(page: Fetched, fetcher: Fetcher) -> Iterator[str]:
    tree = LexborHTMLParser(page.text)
    yield from (url for url in links(tree, page.url, _ANNOUNCED) if not _NOT_NEWS.search(url))
    linked = links(tree, page.url, "a[href]")
    nearby = (url for url in linked if _FEED_PATH.search(url) and host_of(url).endswith(host_of(page.url)))
    yield from islice((url for url in nearby if not _NOT_NEWS.search(url)), 2)
    yield from islice(filter(names_news, fetcher.rules(page.url).sitemaps), 2)
    yield from (resolve(page.url, path) for path in _USUAL_PATHS)
