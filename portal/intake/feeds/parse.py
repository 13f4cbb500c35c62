"""Any kind of feed, from bytes to items."""

import re
from datetime import tzinfo

from django.utils import timezone

from portal.intake.bodies import GZIP, decode, gather, inflate
from portal.intake.feeds.items import Feed, FeedError, Item
from portal.intake.feeds.json_feeds import read_json_feed
from portal.intake.feeds.markup import parse_xml, root_name
from portal.intake.feeds.sitemaps import read_sitemap, read_sitemap_index
from portal.intake.feeds.xml_feeds import read_xml_feed

__all__ = ["LARGEST_FEED", "Feed", "FeedError", "Item", "is_feed", "parse_feed"]

LARGEST_FEED = 64 * 2**20  # a sitemap may have 50 MiB

_READERS = {
    "rss": read_xml_feed,
    "rdf": read_xml_feed,
    "feed": read_xml_feed,
    "urlset": read_sitemap,
    "sitemapindex": read_sitemap_index,
}
_JSON_FEED = re.compile(r'"version"\s*:\s*"https?:\\?/\\?/jsonfeed\.org|^\{[^{]*"items"\s*:\s*\[\s*\{')


def is_feed(head: bytes) -> bool:
    """Whether a file that starts with `head` is a feed or a sitemap."""
    text = decode(head[:16_384]).lstrip()
    if text.startswith("{"):
        return bool(_JSON_FEED.search(text))
    return text.startswith("<") and root_name(text) in _READERS


def parse_feed(body: bytes, address: str = "", zone: tzinfo | None = None, content_type: str = "") -> Feed:
    """Read a feed, gzipped or not. `address` anchors relative links, and `zone` dates that give none."""
    try:
        text = decode(gather(inflate([body]) if body.startswith(GZIP) else [body], LARGEST_FEED), content_type).lstrip()
    except ValueError as error:
        raise FeedError(f"It cannot be read: {error}.") from None
    zone = zone or timezone.get_default_timezone()
    if text.startswith("{"):
        return read_json_feed(text, address, zone)
    kind = root_name(text)
    if kind == "opml":
        raise FeedError("It is a list of feeds (OPML). Add it with `groundswell add_source`.")
    if kind not in _READERS:
        what = "a web page, " if kind == "html" else "" if text else "empty, "
        raise FeedError(f"It is {what}not an RSS, Atom or JSON feed or a sitemap.")
    return _READERS[kind](parse_xml(text), address, zone)
