"""What every kind of feed is read into."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from textwrap import shorten
from urllib.parse import urljoin

from detection.text.analyser import tidy


class FeedError(ValueError):
    """Not a feed, or one past reading."""


@dataclass(frozen=True, slots=True)
class Item:
    """An article as a feed or its own page tells of it. Nothing in it has been checked."""

    url: str
    title: str = ""
    published: datetime | None = None
    text: str = ""
    keywords: tuple[str, ...] = ()
    section: str = ""
    external_id: str = ""


@dataclass(frozen=True)
class Feed:
    title: str = ""
    items: tuple[Item, ...] = ()
    sitemaps: tuple[str, ...] = ()  # of a sitemap index, the most promising first


def resolve(base: str, link: str) -> str:
    link = link.strip()
    if not link or link.startswith(("https://", "http://")):
        return link
    try:
        return urljoin(base, link)
    except ValueError:
        return link  # whoever checks the item refuses it


def headline(title: str, text: str) -> str:
    """A short post has no title, so its opening stands in."""
    return tidy(title) or shorten(text.partition("\n")[0], 100, placeholder="…").removeprefix("…") or text[:50]


def labels(written: Iterable[str]) -> tuple[str, ...]:
    """Categories or tags, each once."""
    return tuple(dict.fromkeys(filter(None, map(tidy, written))))
