"""What a page declares about itself: links, schema.org's JSON-LD, Open Graph and other meta tags."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from detection.text.analyser import tidy
from portal.articles.addresses import host_of
from portal.intake.feeds.items import resolve

_STORY_TYPE = re.compile(r"\w*Article|\w*BlogPosting|Report")


class Metadata:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self._tags: dict[str, list[str]] = {}
        for tag in tree.css("meta[content]"):
            given = tag.attributes
            name = given.get("property") or given.get("name") or given.get("itemprop") or ""
            if content := tidy(given["content"] or ""):
                self._tags.setdefault(name.lower(), []).append(content)
        things = list(_things(tree))
        self.types = {name for thing in things for name in _types(thing)}
        stories = [thing for thing in things if any(map(_STORY_TYPE.fullmatch, _types(thing)))]
        # Two plug-ins may each describe the page's story. More than that are a front's teasers.
        self._story = stories[-1] | stories[0] if 0 < len(stories) <= 2 else {}
        self.is_story = bool(self._story)

    def all(self, *names: str) -> list[str]:
        """The values of the first of `names` that has any, as a property of the story or as a meta tag."""
        found = (_texts(self._story.get(name)) or self._tags.get(name.lower()) for name in names)
        return next(filter(None, found), [])

    def first(self, *names: str) -> str:
        return next(iter(self.all(*names)), "")


def links(tree: LexborHTMLParser, url: str, selector: str) -> list[str]:
    """The web addresses that the elements of `selector` lead to, on the page at `url`."""
    declared = tree.css_first("base[href]")
    base = (declared and resolve(url, declared.attributes["href"] or "")) or url
    return list(filter(host_of, (resolve(base, link.attributes.get("href") or "") for link in tree.css(selector))))


def _things(tree: LexborHTMLParser) -> Iterator[dict[str, Any]]:
    for script in tree.css('script[type="application/ld+json" i]'):
        with suppress(ValueError, RecursionError):
            for thing in _objects(json.loads(script.text(), strict=False)):
                yield from (thing, *_objects(thing.get("@graph")), *_objects(thing.get("mainEntity")))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _objects(value: Any) -> list[dict[str, Any]]:
    return [one for one in _listed(value) if isinstance(one, dict)]


def _texts(value: Any) -> list[str]:
    return [text for one in _listed(value) if isinstance(one, str) and (text := tidy(unescape(one)))]


def _types(thing: dict[str, Any]) -> list[str]:
    return [name.rpartition("/")[2] for name in _texts(thing.get("@type"))]
