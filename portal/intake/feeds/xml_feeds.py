"""RSS 0.9 to 2.0 and Atom. Feeds borrow each other's elements freely, so one reader serves them all."""

import re
from collections import defaultdict
from datetime import tzinfo
from functools import lru_cache
from html import escape, unescape

from lxml import etree

from portal.intake.bodies import plain_text
from portal.intake.feeds.dates import parse_date
from portal.intake.feeds.items import Feed, Item, headline, labels, resolve
from portal.intake.feeds.markup import Element, local_name

_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_ABOUT = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}about"
_ASIDES = {"search.yahoo.com/mrss": "media:", "itunes.com": "itunes:"}  # they reuse names such as title and content
_BODIES = ("encoded", "content", "description", "summary", "itunes:summary", "media:description")
_DATES = ("pubdate", "published", "issued", "date", "created", "updated", "modified")
_TITLE_MARKUP = re.compile(r"</(?:a|b|i|u|em|strong|span|sup|sub|cite|font|p)>|<(?:br ?/?>|img )", re.IGNORECASE)

Fields = defaultdict[str, list[Element]]


def read_xml_feed(root: Element, address: str, zone: tzinfo) -> Feed:
    channel = _fields(next((child for child in root if local_name(child) == "channel"), root))
    own = next((link.get("href", "") for link in channel["link"] if link.get("rel") == "self"), "")
    base = address or resolve(_link(channel, ""), own) or _link(channel, "")
    entries = channel["item"] or channel["entry"] or _fields(root)["item"]
    return Feed(_title(channel), tuple(_item(entry, base, zone) for entry in entries))


@lru_cache(maxsize=1000)
def _field_name(tag: str) -> str:
    namespace, _, name = tag.lower().rpartition("}")
    aside = next((prefix for part, prefix in _ASIDES.items() if part in namespace), "")
    return aside + name.removeprefix("content:").removeprefix("dc:")  # prefixes that were never declared


def _fields(parent: Element) -> Fields:
    fields: Fields = defaultdict(list)
    for child in parent:
        name = _field_name(child.tag)
        if name == "media:group":
            fields.update(_fields(child))
        else:
            fields[name].append(child)
    return fields


def _item(entry: Element, base: str, zone: tzinfo) -> Item:
    fields = _fields(entry)
    text = max((_body(element) for name in _BODIES for element in fields[name]), key=len, default="")
    dates = (parse_date(element.text or "", zone) for name in _DATES for element in fields[name])
    identifier = _first(fields["guid"] + fields["id"]) or entry.get(_ABOUT, "")
    is_link = identifier.startswith(("http://", "https://")) and not any(
        guid.get("isPermaLink", "").lower() == "false" for guid in fields["guid"]
    )
    tags = fields["category"] + fields["subject"]
    categories = labels(unescape(tag.get("label") or tag.get("term") or tag.text or "") for tag in tags)
    return Item(
        url=_first(fields["origlink"]) or _link(fields, base) or (identifier if is_link else ""),
        title=headline(_title(fields), text),
        published=next(filter(None, dates), None),
        text=text,
        keywords=categories if len(categories) > 1 else labels(_first(fields["media:keywords"]).split(",")),
        section=categories[0] if len(categories) == 1 else "",  # several categories are tags, in no order of rank
        external_id=identifier,
    )


def _first(elements: list[Element]) -> str:
    return next(filter(None, ((element.text or "").strip() for element in elements)), "")


def _link(fields: Fields, base: str) -> str:
    for link in sorted(fields["link"], key=lambda link: "html" not in link.get("type", "html")):
        written = (link.get("href") or link.text or "").strip()
        if written and link.get("rel", "alternate") == "alternate":
            for element in [*reversed(list(link.iterancestors())), link]:
                base = resolve(base, element.get(_XML_BASE, "")) or base
            return resolve(base, written)
    return ""


def _markup(element: Element) -> str:
    if not len(element):
        return element.text or ""
    for child in element.iterdescendants():
        name = local_name(child).rpartition(":")[2]
        child.tag = name if re.fullmatch("[a-z][a-z0-9]*", name) else "span"  # the parser lets any name through
    children = (etree.tostring(child, encoding="unicode", method="html") for child in element)
    return escape(element.text or "") + "".join(children)


def _is_plain(element: Element) -> bool:
    return element.get("type") in ("text", "text/plain") and not len(element)


def _body(element: Element) -> str:
    written = _markup(element)
    return plain_text(escape(written) if _is_plain(element) else written)


def _title(fields: Fields) -> str:
    """RSS does not say whether a title is HTML. "Why <blink> died" is not, so only sure signs of markup count."""
    for element in fields["title"] + fields["media:title"]:
        written = _markup(element)
        if (
            "html" in element.get("type", "")
            or len(element)
            or (not _is_plain(element) and _TITLE_MARKUP.search(written))
        ):
            written = plain_text(written)
        elif not _is_plain(element):
            written = re.sub(r"&#?\w+;", lambda entity: unescape(entity[0]), written)
        if written.strip():
            return " ".join(written.split())
    return ""
