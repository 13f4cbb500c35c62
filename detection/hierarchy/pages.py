"""Read one HTML page into what the hierarchy needs: its names, its text and its links in their settings."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser, LexborNode

from detection.hierarchy.breadcrumbs import structured_trail, trail_links, up_links
from detection.hierarchy.layout import Item, Layout

MOST_LINKS = 20_000  # of one page
TEXT_LENGTH = 4_000  # characters that stand for a page's content
NAME_LENGTH = 300
REFRESH = re.compile(r"url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)
STEPS = {"next": 1, "n": 1, "prev": -1, "previous": -1, "p": -1}  # by `rel` or `accesskey`
NEIGHBOURS = ", ".join(f'link[href][rel="{name}" i]' for name in ("next", "prev", "previous"))


class Link(NamedTuple):
    url: str  # absolute, without its fragment
    anchor: str = ""
    to_fragment: bool = False
    slot: int = 0
    furniture: bool = False  # in a menu, side bar or footer
    font_size: float = 1.0  # in ems
    list_depth: int = 0
    leads_item: bool = False
    listed_under: str = ""  # the page named by the list item around this link's own
    line_length: int = 0
    starts_line: bool = False
    ends_line: bool = False
    step: int = 0  # 1 to the next page, -1 to the previous


@dataclass(frozen=True)
class Page:
    url: str
    title: str
    heading: str
    text: str
    links: tuple[Link, ...]  # without those that declare the page's place
    trail: tuple[str, ...]  # the ancestors that the page declares, its parent last
    aliases: tuple[str, ...] = ()


def read_page(url: str, html: str | bytes) -> Page:
    """Any input gives a page, as in a browser. Bytes are decoded as the page declares.

    >>> read_page("https://news.example/world/", "<title>World</title><li><a href=fire>Harbour fire").links[0][:2]
    ('https://news.example/world/fire', 'Harbour fire')
    """
    document = LexborHTMLParser(html, encoding=True)
    base = _absolute(url, _attribute(document, "base[href]", "href")) or url
    folder = _absolute(base, ".")

    def resolve(href: str | None) -> str:
        address = (href or "").partition("#")[0].strip()
        if not address:
            return url
        return _absolute(base if address[0] == "?" else folder, address)

    title, heading = _text(document.css_first("title")), _text(document.css_first("h1") or document.css_first("h2"))
    ups, crumbs = up_links(document), trail_links(document, f"{title} {heading}")
    declared = structured_trail(document) or [crumb.attributes.get("href") or "" for crumb in crumbs]
    trail = dict.fromkeys(map(resolve, declared))
    for up in ups[:1]:
        trail[resolve(up.attributes.get("href"))] = trail.pop(resolve(up.attributes.get("href")), None)
    refresh = REFRESH.findall(_attribute(document, 'meta[http-equiv="refresh" i]', "content"))
    frames = [frame.attributes.get("src") for frame in document.css("frame[src]")]
    canonical = _attribute(document, 'link[rel~="canonical" i]', "href")

    layout = Layout()
    neighbours = {resolve(node.attributes.get("href")): _step(node) for node in document.css(NEIGHBOURS)}
    placing = {node.mem_id for node in (*ups, *crumbs)}
    links, repeats = [Link(resolve(address)) for address in (*refresh, *frames)], set()
    for node in document.css("a[href], area[href]")[:MOST_LINKS]:
        link = _link(node, resolve(node.attributes.get("href")), layout, neighbours)
        if node.mem_id in placing:
            repeats.add((link.url, link.slot))  # a bar at the top is often printed again at the bottom
        if link.url and link.url != url:
            links.append(link)
    document.strip_tags(["script", "style", "nav", "aside", "footer"])
    content = document.css_first('main, [role="main"]') or document.body
    return Page(
        url=url,
        title=title or heading,
        heading=heading,
        text=" ".join(content.text(separator=" ")[: 10 * TEXT_LENGTH].split())[:TEXT_LENGTH] if content else "",
        links=tuple(link for link in links if (link.url, link.slot) not in repeats),
        trail=tuple(address for address in trail if address and address != url),
        aliases=(resolve(canonical),) if canonical else (),
    )


def _link(node: LexborNode, url: str, layout: Layout, neighbours: dict[str, int]) -> Link:
    """Outside a list, a link to one of the `neighbours` that the page's head names is a step, marked or not."""
    attributes, setting = node.attributes, layout.setting(node)
    item, anchor, line = setting.item, _text(node), layout.line(setting)
    leads = item is not None and item.lead is None
    if item and leads:
        item.lead = url
    return Link(
        url,
        anchor,
        "#" in (attributes.get("href") or "")[:-1],
        setting.slot,
        setting.furniture,
        setting.font_size,
        item.depth if item else 0,
        leads,
        _listed_under(item, url),
        len(line),
        line.startswith(anchor),
        line.endswith(anchor),
        _step(node) or (0 if item else neighbours.get(url, 0)),
    )


def _step(node: LexborNode) -> int:
    attributes = node.attributes
    return STEPS.get((attributes.get("rel") or attributes.get("accesskey") or "").lower(), 0)


def _listed_under(item: Item | None, url: str) -> str:
    while item and item.lead in (None, url):
        item = item.outer
    return item.lead or "" if item else ""


@lru_cache(maxsize=65_536)
def _absolute(base: str, address: str) -> str:
    try:
        return urljoin(base, address)
    except ValueError:  # such as an unclosed bracket in the host
        return ""


def _text(node: LexborNode | None) -> str:
    return " ".join(node.text().split())[:NAME_LENGTH] if node else ""


def _attribute(document: LexborHTMLParser, selector: str, name: str) -> str:
    node = document.css_first(selector)
    return node.attributes.get(name) or "" if node else ""
