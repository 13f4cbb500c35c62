"""A saved feed or sitemap, as rows of an article file. An item's number stands for its line."""

import json
from collections.abc import Iterator
from datetime import tzinfo

import polars as pl

from portal.intake.checks import storable
from portal.intake.feeds.parse import FeedError, parse_feed
from portal.intake.files.lines import InputFile
from portal.intake.files.objects import frame_of
from portal.intake.files.options import Options
from portal.intake.report import Refusal

_NAMES = ("source", "published", "keywords", "url", "title", "text", "section", "external_id")


def feed_items(file: InputFile, options: Options, zone: tzinfo) -> Iterator[pl.DataFrame]:
    try:
        feed = parse_feed(file.whole(), options.site, zone)
    except FeedError as error:
        raise Refusal(str(error)) from None
    if feed.sitemaps:
        raise Refusal("it lists other sitemaps. Import those, or add its address with `groundswell add_source`.")
    source = options.source or storable(feed.title)[:200]
    rows = []
    for number, item in enumerate(feed.items, 1):
        texts = (storable(getattr(item, name)) for name in _NAMES[3:])
        published = item.published and item.published.isoformat()
        rows.append((number, "", None, source, published, json.dumps(item.keywords), *texts))
    file.share_read, file.row_name = 1, "item"
    yield frame_of(rows, _NAMES)
