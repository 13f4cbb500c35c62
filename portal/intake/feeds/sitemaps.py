"""News sitemaps, plain sitemaps and sitemap indexes."""

import re
from datetime import UTC, datetime, tzinfo
from html import unescape

from detection.text.analyser import tidy
from portal.intake.feeds.dates import parse_date
from portal.intake.feeds.items import Feed, Item, labels, resolve
from portal.intake.feeds.markup import Element

_LONG_AGO = datetime.fromtimestamp(0, UTC)


def _text(entry: Element, path: str) -> str:
    return tidy(entry.findtext("/".join(f"{{*}}{name}" for name in path.split("/")), ""))


def names_news(url: str) -> bool:
    """Whether a sitemap's address, host aside, says that it lists news."""
    return bool(re.search(r"//[^/]*/.*news(?!letter)", url, re.IGNORECASE))


def read_sitemap(root: Element, address: str, zone: tzinfo) -> Feed:
    """A plain sitemap's items have no title, and no date, since `lastmod` is not when a page was published."""
    items = (
        Item(
            url=resolve(address, _text(entry, "loc")),
            title=unescape(_text(entry, "news/title")),
            published=parse_date(_text(entry, "news/publication_date"), zone),
            keywords=labels(_text(entry, "news/keywords").split(",")),
        )
        for entry in root.iterfind("{*}url")
    )
    return Feed(_text(root, "url/news/publication/name"), tuple(items))


def read_sitemap_index(root: Element, address: str, zone: tzinfo) -> Feed:
    """Its news sitemaps if it names any, else all of them; the latest to change come first."""
    changed = {
        resolve(address, _text(entry, "loc")): parse_date(_text(entry, "lastmod"), zone) or _LONG_AGO
        for entry in root.iterfind("{*}sitemap")
    }
    urls = sorted(filter(None, changed), key=changed.__getitem__, reverse=True)
    return Feed(sitemaps=tuple(list(filter(names_news, urls)) or urls))
