"""Lists of feeds, as feed readers exchange them."""

from collections.abc import Iterable
from typing import NamedTuple

from lxml import etree

from detection.text.analyser import tidy
from portal.intake.feeds.items import FeedError, resolve
from portal.intake.feeds.markup import parse_xml, root_name

MOST_FEEDS = 5000


class Outline(NamedTuple):
    name: str
    address: str


def read_opml(text: str, address: str = "") -> list[Outline]:
    """Its feeds, at any depth of folders. Their addresses have not been checked."""
    if root_name(text) != "opml":
        raise FeedError("It is not a list of feeds (OPML).")
    outlines = []
    for element in parse_xml(text).iter("{*}outline"):
        given = {name.lower(): value.strip() for name, value in element.items()}
        if link := given.get("xmlurl", "").removeprefix("feed:"):  # feed://host/… and feed:https://host/…
            link = f"https:{link}" if link.startswith("//") else link
            outlines.append(Outline(tidy(given.get("text") or given.get("title", "")), resolve(address, link)))
    if not 0 < len(outlines) <= MOST_FEEDS:
        raise FeedError(f"It lists {len(outlines):,} feeds. An OPML file may list from 1 to {MOST_FEEDS:,}.")
    return outlines


def write_opml(title: str, outlines: Iterable[Outline]) -> bytes:
    root = etree.Element("opml", version="2.0")
    etree.SubElement(etree.SubElement(root, "head"), "title").text = tidy(title)
    body = etree.SubElement(root, "body")
    for name, address in outlines:
        etree.SubElement(body, "outline", type="rss", text=tidy(name), xmlUrl=address)
    return etree.tostring(root, xml_declaration=True, encoding="utf-8", pretty_print=True)
