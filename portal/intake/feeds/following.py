"""One poll of a feed: fetch what changed, and store its items.

The source remembers the address of its `feed`, the `sitemaps` that an index lists, and for each document that it
has `seen`, the validators, a digest and the articles in it.
"""

from hashlib import blake2b
from typing import Any

from portal.activity.channels import Channels
from portal.articles.models import Article, Source, fetch_again
from portal.base.models import Site
from portal.intake.articles import ArticleRecord, Saved, save_articles
from portal.intake.bulk import among
from portal.intake.feeds.discovery import discover, is_page
from portal.intake.feeds.parse import LARGEST_FEED, Feed, FeedError, Item, parse_feed
from portal.intake.fetcher import Fetched, Fetcher, FetchError, Unavailable
from portal.intake.report import Report

SITEMAPS = 5  # of an index, the latest to change
WATCHED = 1000  # items at the head of a feed whose leaving it is noticed

_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


def poll_feed(source: Source, fetcher: Fetcher) -> Report:
    memory, report = source.memory, Report()
    address = memory.get("feed", source.address)
    try:
        answer = _fetch_changed(source, address, fetcher)
        if answer and "feed" not in memory and is_page(answer):
            answer, _ = discover(answer, fetcher)
            address = answer.url
        if answer:
            memory["sitemaps"] = list(_read(source, address, answer, report).sitemaps[:SITEMAPS])
    except (FeedError, FetchError) as error:
        if address != source.address and not isinstance(error, Unavailable):
            memory.clear()  # the site may have moved its feed, so the next poll looks for it again
        raise
    memory["feed"] = address
    _read_sitemaps(source, fetcher, report)
    memory["seen"] = {url: seen for url, seen in memory["seen"].items() if url in (address, *memory["sitemaps"])}
    return report


def _read_sitemaps(source: Source, fetcher: Fetcher, report: Report) -> None:
    """One that fails does not keep the others from being read, unless the server is in trouble."""
    failures: list[Exception] = []
    for url in source.memory["sitemaps"]:
        try:
            if answer := _fetch_changed(source, url, fetcher):
                _read(source, url, answer, report)
        except Unavailable:
            raise
        except (FeedError, FetchError) as error:
            failures.append(error)
    if failures:
        raise FeedError(f"One of its sitemaps failed. {failures[0]}")


def _fetch_changed(source: Source, url: str, fetcher: Fetcher) -> Fetched | None:
    seen = source.memory.get("seen", {}).get(url, {})
    answer = fetcher.get(url, seen.get("conditions"), limit=LARGEST_FEED)
    if answer.status == 304 and seen:
        return None
    if seen.get("digest") == (mark := _mark(answer.check()))["digest"]:
        seen |= mark
        return None
    return answer


def _mark(answer: Fetched) -> dict[str, Any]:
    validators = {asked: answer.headers.get(given, "") for given, asked in _CONDITIONS.items()}
    return {
        "conditions": {name: value for name, value in validators.items() if value and value.isascii()},
        "digest": blake2b(answer.body, digest_size=16).hexdigest(),
    }


def _read(source: Source, url: str, answer: Fetched, report: Report) -> Feed:
    """A document counts as seen only once its items are stored."""
    feed = parse_feed(answer.body, answer.url, source.zone, answer.content_type)
    records = _records(feed.items, source, report)
    saved = save_articles(records, source, polled=True)
    report.count(one.outcome for one in saved)
    seen = source.memory.setdefault("seen", {})
    listed = [one.id for one in saved]
    _follow_up(source, saved, set(seen.get(url, {}).get("articles", ())) - set(listed))
    seen[url] = _mark(answer) | {"articles": listed[:WATCHED]}
    return feed


def _records(items: tuple[Item, ...], source: Source, report: Report) -> list[ArticleRecord]:
    is_own = Channels(Site.load()).is_own
    foreign = not source.ours and not is_own(source.address)
    records, faults = [], []
    for number, item in enumerate(items, 1):
        if foreign and is_own(item.url):  # by listing our article first, it would make it theirs
            continue
        try:
            if not item.title and not source.full_text:
                raise ValueError("it has no headline; “fetch full text” would take one from its page")
            told = {name: getattr(item, name) for name in ("published", "text", "keywords", "section", "external_id")}
            records.append(ArticleRecord(item.url, item.title, **told))
        except ValueError as error:
            faults.append((number, str(error) if item.url else "it has no link"))
    report.reject(faults)
    if faults and not records:
        raise FeedError(f"None of its items can be used. The first: {faults[0][1]}.")
    return records


def _follow_up(source: Source, saved: list[Saved], left: set[int]) -> None:
    """Send for the pages that are wanted: for their text, and to learn whether an item that left the feed is gone."""
    own = source.articles.exclude(visibility=Article.Visibility.WITHDRAWN)
    listed = own.filter(pk__in=among([one.id for one in saved]))
    wanted = list(own.public().filter(pk__in=among(list(left))).values_list("pk", flat=True))
    if source.full_text:
        edited = among([one.id for one in saved if one.outcome == "updated"])
        wanted += listed.filter(fetch=None).values_list("pk", flat=True)
        wanted += listed.filter(pk__in=edited).values_list("pk", flat=True)
    fetch_again(wanted)
