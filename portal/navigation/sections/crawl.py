"""Crawl one site, nearest pages first, through the fetcher."""

import re
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from detection.hierarchy.pages import Page, read_page
from portal.intake.fetcher import Disallowed, Fetcher, FetchError
from portal.navigation.sections.haul import CRAWL_DEPTH, CRAWL_PAGES, LARGEST_PAGE, Haul, SiteError
from portal.navigation.sections.keys import host_of, key_of

AT_ONCE = 4
LONGEST_CRAWL = 3600  # seconds
CALENDAR_PAGES = 60  # of one pattern of address
CALENDAR = re.compile(
    r"\b(?:1[89]|2[01])\d\d[/-](?:0?[1-9]|1[0-2])(?:[/-][0-3]?\d)?(?:/index\.html|\.html)?$"
    r"|[?&](?:year|month|week|day|date)=|\bcalendar\b(?!-).*\d"
)
NOT_A_PAGE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|pdf|zip|gz|mp[34]|css|js|json|xml|rss|txt)$", re.I)


def crawl(address: str, max_pages: int = CRAWL_PAGES, max_depth: int = CRAWL_DEPTH) -> Haul:
    """Follow links within the host at which `address` answers. `max_pages` bounds the requests, failed ones too."""
    with Fetcher() as fetcher, ThreadPoolExecutor(AT_ONCE) as pool:
        try:
            home = _fetch(fetcher, address)
        except FetchError as error:
            raise SiteError(f"{address} could not be fetched: {error}") from error
        if home is None:
            raise SiteError(f"{address} is not an HTML page.")
        walk, level = _Walk(fetcher, home, address), [home]
        for depth in range(1, max_depth + 2):
            urls = list(walk.unseen(level))
            room = max_pages - walk.requests if depth <= max_depth else 0
            walk.haul.left_out["page_limit" if depth <= max_depth else "depth_limit"] += urls[room:]
            answers = zip(urls, pool.map(walk.visit, urls[:room]), strict=False)
            if not (level := [page for url, answer in answers if (page := walk.keep(url, answer))]):
                break
    walk.haul.pages = [replace(page, aliases=(*page.aliases, *aliases)) for page, aliases in walk.kept.values()]
    return walk.haul


class _Walk:
    def __init__(self, fetcher: Fetcher, home: Page, address: str) -> None:
        self.fetcher, self.haul, self.requests = fetcher, Haul(), 1
        self.deadline = time.monotonic() + LONGEST_CRAWL
        self.host = host_of(key_of(home.url))
        self.kept = {key_of(home.url): (home, {address})}  # each page, with the other addresses that lead to it
        self.spellings: dict[str, set[str]] = {key: aliases for key, (_, aliases) in self.kept.items()}
        self.calendars: Counter[str] = Counter()

    def unseen(self, pages: list[Page]) -> Iterator[str]:
        for url in dict.fromkeys(u for page in pages for u in (*page.trail, *(link.url for link in page.links))):
            if host_of(key := key_of(url)) != self.host or NOT_A_PAGE.search(key.partition("?")[0]):
                continue
            known = key in self.spellings
            self.spellings.setdefault(key, set()).add(url)
            if known:
                continue
            if CALENDAR.search(key):
                self.calendars[pattern := re.sub(r"\d+", "", key)] += 1
                if self.calendars[pattern] > CALENDAR_PAGES:
                    self.haul.left_out["calendar"].append(url)
                    continue
            yield url

    def visit(self, url: str) -> Page | str:
        """The page, or why there is none. Runs in a thread."""
        if time.monotonic() > self.deadline:
            return "time_limit"
        try:
            page = _fetch(self.fetcher, url)
        except FetchError as error:
            return "robots" if isinstance(error, Disallowed) else "unreadable"
        if page is None:
            return "not_html"
        return page if host_of(key_of(page.url)) == self.host else "elsewhere"

    def keep(self, url: str, answer: Page | str) -> Page | None:
        self.requests += 1
        if isinstance(answer, str):
            self.haul.left_out[answer].append(url)
            return None
        spellings = self.spellings.setdefault(key := key_of(answer.url), set())
        spellings |= self.spellings[key_of(url)]
        self.spellings[key_of(url)] = spellings
        return answer if self.kept.setdefault(key, (answer, spellings))[0] is answer else None


def _fetch(fetcher: Fetcher, url: str) -> Page | None:
    fetched = fetcher.get(url, limit=LARGEST_PAGE)
    fetched.check()
    return read_page(fetched.url.partition("#")[0], fetched.text) if "html" in fetched.media_type else None
