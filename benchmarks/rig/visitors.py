"""People at a running site, over HTTP: one who signs in, and a crowd of readers."""

import itertools
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Self

import httpx
from selectolax.lexbor import LexborHTMLParser

from benchmarks.rig.servers import wait_for
from benchmarks.rig.sites import Site

_numbers = itertools.count(1)


def signed_in(site: Site, role: str) -> httpx.Client:
    """The client of a new user."""
    name, client = f"{role}{next(_numbers)}", site.client()
    form = {"username": name, "password": site.add_user(name, role)}
    token = client.get("/login/").cookies["csrftoken"]
    if not client.post("/login/", data=form | {"csrfmiddlewaretoken": token}).is_redirect:
        raise RuntimeError(f"{name} could not sign in.")
    return client


def links(page: httpx.Response, start: str = "/") -> list[str]:
    return [link.attributes["href"] or "" for link in LexborHTMLParser(page.text).css(f'a[href^="{start}"]')]


class Crowd:
    """Readers who keep coming, to each site in turn, until the block ends. Each searches once and clicks once.

    Every reader has a number, which the click's referrer ends in, and a network of their own in X-Forwarded-For.
    """

    def __init__(self, sites: Sequence[Site], query: str, at_once: int = 3, pause: float = 0.05) -> None:
        self.sites, self.query, self.at_once, self.pause = sites, query, at_once, pause
        self.searches: list[int | None] = []  # statuses; None where no answer came
        self.clicks: dict[int, str] = {}  # by reader, what the redirect said of the click, or else the status
        self._results: list[str] = []  # when a search fails, its reader clicks on a page that is still open
        self._over = threading.Event()

    def readers(self, verdict: str) -> list[int]:
        return [reader for reader, said in self.clicks.copy().items() if said == verdict]

    def verdicts(self) -> Counter[str]:
        return Counter(self.clicks.copy().values())

    def wait_for_more(self, verdict: str = "stored", count: int = 20) -> None:
        wanted = self.verdicts()[verdict] + count
        self._wait_for(lambda: self.verdicts()[verdict] >= wanted, f"{count} more clicks that are {verdict}")

    def wait_for_searches(self, count: int = 20) -> None:
        """Until that many new searches in a row have been answered with a page."""
        start = len(self.searches)
        self._wait_for(lambda: self.searches[start:][-count:] == [200] * count, "searches to work")

    def _wait_for(self, condition: Callable[[], bool], what: str) -> None:
        try:
            wait_for(condition, what)
        except TimeoutError as error:
            error.add_note(f"Searches: {Counter(self.searches)}. Clicks: {self.verdicts()}.")
            raise

    def _keep_reading(self) -> None:
        for site in itertools.cycle(self.sites):
            if self._over.wait(self.pause):
                return
            reader = next(_numbers)
            address = f"10.{reader // 256 % 256}.{reader % 256}.1"
            with site.client(**{"X-Forwarded-For": address}) as client:
                self._search(client)
                if self._results:
                    self.clicks[reader] = self._click(client, reader)

    def _search(self, client: httpx.Client) -> None:
        try:
            page = client.get("/search/", params={"q": self.query})
        except httpx.TransportError:
            self.searches.append(None)
        else:
            self.searches.append(page.status_code)
            self._results = links(page, "/go/")[:3] or self._results

    def _click(self, client: httpx.Client, reader: int) -> str:
        results = self._results
        try:
            answer = client.get(results[reader % len(results)], headers={"Referer": f"{client.base_url}/{reader}"})
        except httpx.TransportError:
            return "unanswered"
        return answer.headers["Groundswell-Click"] if answer.has_redirect_location else str(answer.status_code)

    def __enter__(self) -> Self:
        self._threads = ThreadPoolExecutor(self.at_once)
        self._reading = [self._threads.submit(self._keep_reading) for _ in range(self.at_once)]
        return self

    def __exit__(self, *error: object) -> None:
        self._over.set()
        self._threads.shutdown()
        for thread in self._reading:
            thread.result()
