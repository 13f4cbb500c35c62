"""What a page says about its own place: an "up" link, a breadcrumb trail, or schema.org's BreadcrumbList."""

import json
import re
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

UP = 'a[href][rel~="up" i], link[href][rel~="up" i], a[href][accesskey="u" i]'
TRAIL = ", ".join(
    f':is(nav, ol, ul, div, p, span)[{attribute}*="breadcrumb" i]'
    for attribute in ("class", "id", "aria-label", "itemtype", "typeof")
)
CRUMB = 'a[href]:not([rel~="next" i], [rel~="prev" i])'
LONGEST_TRAIL = 12  # an element with more links is a wrapper that is merely named after the trail inside it
WORD = re.compile(r"\w+")


def up_links(document: LexborHTMLParser) -> list[LexborNode]:
    return document.css(UP)


def trail_links(document: LexborHTMLParser, title: str) -> list[LexborNode]:
    """The links of the page's trail, from the home page down. None if its last step has no link to follow."""
    for trail in document.css(TRAIL):
        crumbs = trail.css(CRUMB)
        if 0 < len(crumbs) <= LONGEST_TRAIL:
            named = set(WORD.findall(title.casefold()))
            return crumbs if all(word in named for word in _unlinked_steps(trail, crumbs[-1])) else []
    return []


def _unlinked_steps(trail: LexborNode, last: LexborNode) -> Iterator[str]:
    """The first word of each text after the last link: in a whole trail, only the page's own name."""
    linked = {node.mem_id for node in last.traverse(include_text=True)}
    passed = False
    for node in trail.traverse(include_text=True):
        if node.mem_id in linked:
            passed = True
        elif passed and node.is_text_node:
            yield from WORD.findall(node.text().casefold())[:1]


def structured_trail(document: LexborHTMLParser) -> list[str]:
    """The addresses of the first BreadcrumbList in the page's JSON-LD, from the home page down."""
    trails: list[list[str]] = []

    def collect(thing: dict[str, Any]) -> dict[str, Any]:
        if thing.get("@type") == "BreadcrumbList":
            steps = sorted(thing["itemListElement"], key=lambda step: int(step.get("position", 0)))
            items = [step.get("item") for step in steps]
            addresses = [item.get("@id") or item.get("url") if isinstance(item, dict) else item for item in items]
            trails.append([address for address in addresses if isinstance(address, str)])
        return thing

    for script in document.css('script[type="application/ld+json"]'):
        try:
            json.loads(script.text(), object_hook=collect)
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
            continue  # broken markup declares nothing, and the page's links still count
    return trails[0] if trails else []
