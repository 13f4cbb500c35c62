"""A Mastodon hashtag timeline as a polled source, by docs.joinmastodon.org/methods/timelines and /api/rate-limits.

A source's memory holds two cursors: `newest`, the last status read, and `settled`, the last one read a second time.
A new post has no likes yet, and one from another server may come in behind the first cursor.
"""

import json
import re
from contextlib import suppress
from datetime import timedelta
from itertools import takewhile
from typing import Any
from urllib.parse import quote, unquote, urlencode, urlsplit

from django.utils import timezone

from portal.articles.models import Source
from portal.base.times import parse_moment
from portal.intake.bodies import plain_text
from portal.intake.fetcher import Fetched, Fetcher, FetchError
from portal.intake.posts import PostRecord, save_posts
from portal.intake.report import Report

PAGE = 40  # the most that the API gives
MOST_PAGES = 25  # for each cursor in one poll; by default a server allows an address 300 requests in five minutes
FIRST_REACH = timedelta(days=1)
SETTLES = timedelta(hours=1)
LONGEST_WAIT = 3600.0

Status = dict[str, Any]

_PATH = re.compile(r"/(?:(?:deck/|web/)?tags|api/v1/timelines/tag)/([^/.]+)(?:\.rss|/)?")
_COUNTS = {"likes": "favourites_count", "reposts": "reblogs_count", "comments": "replies_count"}


def timeline_address(address: str) -> str:
    """The API's address for a hashtag's page. Filters in the query, such as `local` and `any[]`, are kept.

    >>> timeline_address("https://social.example/tags/Zürich?local=true")
    'https://social.example/api/v1/timelines/tag/Z%C3%BCrich?local=true'
    """
    parts = urlsplit(address.strip().replace("/#", "/"))
    if not (path := _PATH.fullmatch(parts.path)) or not parts.netloc:
        raise ValueError("Give the address of a hashtag's page, such as https://mastodon.social/tags/news.")
    hashtag = quote(unquote(path[1]).removeprefix("#"), safe="")
    return parts._replace(path=f"/api/v1/timelines/tag/{hashtag}", fragment="").geturl()


def poll_timeline(source: Source, fetcher: Fetcher) -> Report:
    """Save what is new, and move the cursors in `source.memory` page by page, so that a failure loses nothing."""
    timeline = _Timeline(source, fetcher)
    if "newest" in source.memory:
        timeline.catch_up()
        timeline.look_again()
    else:
        timeline.look_back()
    return timeline.report


class _Timeline:
    def __init__(self, source: Source, fetcher: Fetcher) -> None:
        try:
            self._address = timeline_address(source.address)
        except ValueError as error:
            raise FetchError(str(error)) from None
        self._source, self._memory, self._fetcher = source, source.memory, fetcher
        self.report = Report()

    def look_back(self) -> None:
        cursor: dict[str, str] = {}
        for _ in range(MOST_PAGES):
            if not (page := self._page(**cursor)):
                return
            self._save(page)
            self._memory.setdefault("newest", page[0]["id"])
            self._memory["settled"] = cursor["max_id"] = page[-1]["id"]
            if _age(page[-1]) > FIRST_REACH:
                return

    def catch_up(self) -> None:
        """Only an empty page is the end: a server may drop statuses from a full one."""
        for _ in range(MOST_PAGES):
            page = self._page(min_id=self._memory["newest"])
            if not page or page[0]["id"] == self._memory["newest"]:
                return
            self._save(page)
            self._memory["newest"] = page[0]["id"]

    def look_again(self) -> None:
        for _ in range(MOST_PAGES):
            if self._memory["settled"] == self._memory["newest"]:
                return
            page = self._page(min_id=self._memory["settled"])
            ripe = list(takewhile(lambda status: not timedelta() < _age(status) < SETTLES, reversed(page)))
            if ripe:
                self._save(ripe)
                self._memory["settled"] = ripe[-1]["id"]
            if not page or len(ripe) < len(page):
                return

    def _page(self, **cursor: str) -> list[Status]:
        """Newest first. Empty while the server's allowance is used up."""
        if timezone.now().timestamp() < self._memory.get("resume", 0):
            return []
        query = urlencode({"limit": PAGE, **cursor})
        url = f"{self._address}{'&' if '?' in self._address else '?'}{query}"
        answer = self._fetcher.get(url, {"Accept": "application/json"})
        if answer.status == 429:
            raise FetchError("The server's rate limit is used up.", _wait(answer))
        if answer.headers.get("X-RateLimit-Remaining") == "0":
            self._memory["resume"] = timezone.now().timestamp() + _wait(answer)
        return _statuses(answer)

    def _save(self, page: list[Status]) -> None:
        records = []
        for status in page:
            try:
                records.append(_post(status))
            except (AttributeError, KeyError, TypeError, ValueError):
                self.report.rejected += 1
        self.report.count(save_posts(records, self._source))


def _wait(answer: Fetched) -> float:
    """Seconds until the allowance is renewed."""
    asked = answer.retry_after or 300.0
    with suppress(ValueError):
        asked = (parse_moment(answer.headers.get("X-RateLimit-Reset", "")) - timezone.now()).total_seconds()
    return min(max(asked, 1.0), LONGEST_WAIT)


def _statuses(answer: Fetched) -> list[Status]:
    if answer.status in (401, 403, 422):
        raise FetchError("This server shows hashtags only to its members. Follow the hashtag on another server.")
    if answer.status == 404:
        raise FetchError("The server does not know this hashtag, or is not a Mastodon server.")
    with suppress(ValueError, RecursionError):
        page = json.loads(answer.check().body)
        if isinstance(page, list) and all(isinstance(one, dict) and isinstance(one.get("id"), str) for one in page):
            return page
    raise FetchError("The answer is not a Mastodon timeline.")


def _age(status: Status) -> timedelta:
    """Zero where the date cannot be read."""
    try:
        return timezone.now() - parse_moment(str(status.get("created_at")))
    except ValueError:
        return timedelta()


def _post(status: Status) -> PostRecord:
    """`uri` is the same on every server, so two timelines that carry one status store it once."""
    status = status.get("reblog") or status
    return PostRecord(
        time=min(parse_moment(status["created_at"]), timezone.now()),
        text=f"{status.get('spoiler_text') or ''}\n{plain_text(status['content'])}",
        author=status["account"]["acct"],
        url=status.get("url") or "",
        external_id=status["uri"],
        followers=max(int(status["account"].get("followers_count") or 0), 0),
        **{name: max(int(status.get(key) or 0), 0) for name, key in _COUNTS.items()},
    )
