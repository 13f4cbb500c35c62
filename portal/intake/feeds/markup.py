"""XML as publishers write it, which is not always well formed."""

import re
from html import escape, unescape
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from portal.intake.feeds.items import FeedError

Element: TypeAlias = etree._Element

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_AMPERSAND = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos);)(#?\w{1,32};)?", re.DOTALL)
_ROOT = re.compile(r"<!--.*?(?:-->|\Z)|<((?:[A-Za-z][\w.-]{0,30}:)?([A-Za-z]\w*))", re.DOTALL)


def _root(text: str) -> re.Match[str] | None:
    return next((found for found in _ROOT.finditer(text) if found[1]), None)


def root_name(text: str) -> str:
    """The name of the first element, in lower case and without its prefix."""
    found = _root(text)
    return found[2].lower() if found else ""


def _mend(found: re.Match[str]) -> str:
    if found[0][0] == "<":
        return found[0]
    if found[1] and (found[1][0] == "#" or found[1] in html5):
        return escape(_CONTROLS.sub("", unescape(found[0])))
    return escape(found[0])


def parse_xml(text: str) -> Element:
    """The root element. The document type is cut off unread, so no entity is ever expanded or fetched."""
    found = _root(text)
    if found is None:
        raise FeedError("It holds no XML.")
    if text.rfind(f"</{found[1]}") < 0 and not re.match(r"[^>]*/>\s*$", text[found.end() :]):
        raise FeedError(f"It is cut short: <{found[1]}> is never closed.")
    # Left to itself, a forgiving parser drops the "&b" from "?a=1&b=2", and HTML's entities too.
    mended = _AMPERSAND.sub(_mend, _CONTROLS.sub("", text[found.start() :]))
    parser = etree.XMLParser(recover=True, resolve_entities=False, remove_comments=True, remove_pis=True)
    root = etree.fromstring(mended, parser)
    if root is None:
        raise FeedError("Its XML cannot be read.")
    return root


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2].lower()
