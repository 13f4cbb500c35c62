"""JSON Feed 1 and 1.1."""

import json
from datetime import tzinfo
from typing import Any

from detection.text.analyser import tidy
from portal.intake.bodies import plain_text
from portal.intake.feeds.dates import parse_date
from portal.intake.feeds.items import Feed, FeedError, Item, headline, labels, resolve


def read_json_feed(text: str, address: str, zone: tzinfo) -> Feed:
    try:
        feed = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise FeedError(f"Its JSON cannot be read: {error}.") from None
    if not isinstance(feed.get("items"), list):
        raise FeedError("It is JSON, but not a JSON Feed: it has no list of items.")
    base = address or _text(feed, "feed_url", "home_page_url")
    items = (_item(item if isinstance(item, dict) else {}, base, zone) for item in feed["items"])
    return Feed(tidy(_text(feed, "title")), tuple(items))


def _text(record: dict[str, Any], *keys: str) -> str:
    """The first of `keys` that holds text or a number."""
    found = next((value for key in keys if (value := record.get(key)) and isinstance(value, str | int)), "")
    return str(found).encode(errors="replace").decode().strip()  # JSON can spell half a character


def _item(item: dict[str, Any], base: str, zone: tzinfo) -> Item:
    text = _text(item, "content_text") or plain_text(_text(item, "content_html")) or _text(item, "summary")
    identifier, tags = _text(item, "id"), item.get("tags")
    link = _text(item, "url") or (identifier if identifier.startswith("http") else _text(item, "external_url"))
    return Item(
        url=resolve(base, link),
        title=headline(_text(item, "title"), text),
        published=parse_date(_text(item, "date_published", "date_modified"), zone),
        text=text,
        keywords=labels(tag for tag in tags if isinstance(tag, str)) if isinstance(tags, list) else (),
        external_id=identifier,
    )
