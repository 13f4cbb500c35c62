"""The one way out to the web: bounded in time, redirects and size, kept off private networks, and polite."""

import threading
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Self

import httpcore
import httpx
from django.utils.http import parse_http_date_safe
from protego import Protego

from portal.base.models.site import Site, entries
from portal.intake.bodies import decode, gather, inflate
from portal.intake.connections import GuardedBackend, deadline

AGENT = "Groundswell"
SECONDS = 30.0
REDIRECTS = 5
LARGEST = 20 * 2**20
LONGEST_CRAWL_DELAY = 30.0
ROBOTS_SECONDS = 3600
LONGEST_PAUSE = 86_400.0  # that a server may ask for

_HEADERS = {"User-Agent": f"Mozilla/5.0 (compatible; {AGENT} bot)", "Accept": "*/*", "Accept-Encoding": "gzip"}
_tls = cache(httpx.create_ssl_context)
_robots: dict[httpx.URL, tuple[float, Protego]] = {}  # with its expiry; a worker's polls share it


class FetchError(Exception):
    """Its message is written for the admin. `retry_after` is the pause, in seconds, that the server asked for."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Unavailable(FetchError):
    """The host cannot be reached, is failing or asks for a pause. Its other addresses are unlikely to do better."""


class Disallowed(FetchError):
    """robots.txt forbids it."""


@dataclass(frozen=True)
class Fetched:
    url: str  # after redirects
    status: int
    headers: httpx.Headers
    body: bytes

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def content_type(self) -> str:
        return self.headers.get("Content-Type", "")

    @property
    def media_type(self) -> str:
        return self.content_type.partition(";")[0].strip().lower()

    @property
    def text(self) -> str:
        return decode(self.body, self.content_type)

    @property
    def retry_after(self) -> float | None:
        asked = self.headers.get("Retry-After", "").strip()
        if asked.isdecimal():
            return min(float(asked), LONGEST_PAUSE)
        until = parse_http_date_safe(asked)
        return None if until is None else min(max(0.0, until - time.time()), LONGEST_PAUSE)

    def check(self) -> Self:
        if not self.ok:
            answer = f"{self.status} {httpx.codes.get_reason_phrase(self.status)}".strip()
            failure = Unavailable if self.status >= 500 or self.status in (408, 429) else FetchError
            raise failure(f"{self.url} answered {answer}.", self.retry_after)
        return self


class Fetcher:
    """Keeps its connections until it is closed. Threads may share one: only making it reads the database."""

    def __init__(self, seconds: float = SECONDS) -> None:
        self._seconds = seconds
        backend = GuardedBackend(entries(Site.load().private_hosts))
        self._pool = httpcore.ConnectionPool(_tls(), max_connections=None, keepalive_expiry=4, network_backend=backend)
        self._turns: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._next_turn: defaultdict[str, float] = defaultdict(float)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.close()

    def get(
        self, url: str, headers: Mapping[str, str] | None = None, robots: bool = True, limit: int = LARGEST
    ) -> Fetched:
        """The answer at the end of `url`'s redirects, whatever its status. `limit` bounds the unpacked body."""
        target, left = _parse(url), self._seconds
        for _ in range(REDIRECTS + 1):
            if robots:
                self._wait_for_turn(target)
            deadline.set(time.monotonic() + left)
            answer = self._request(target, headers or {}, limit)
            if answer.status not in (301, 302, 303, 307, 308) or "Location" not in answer.headers:
                return answer
            left = deadline.get() - time.monotonic()
            target = _parse(answer.headers["Location"], target)
        raise FetchError(f"{url} redirects more than {REDIRECTS} times.")

    def rules(self, url: str) -> Protego:
        """The robots.txt that governs `url`. By RFC 9309 a missing one allows all, and a failing one nothing."""
        address = _parse(url).join("/robots.txt")
        expires, rules = _robots.get(address, (0.0, None))
        if rules is None or expires < time.monotonic():
            answer = self.get(str(address), robots=False)
            if answer.status >= 500 or answer.status == 429:
                answer.check()
            rules = Protego.parse(answer.body[: 2**19].decode("utf-8-sig", "replace") if answer.ok else "")
            _robots[address] = time.monotonic() + ROBOTS_SECONDS, rules
        return rules

    def _wait_for_turn(self, url: httpx.URL) -> None:
        with self._turns[url.host]:
            rules = self.rules(str(url))
            if not rules.can_fetch(str(url), AGENT):
                raise Disallowed(f"The site's robots.txt forbids {AGENT} to fetch {url}.")
            time.sleep(max(0.0, self._next_turn[url.host] - time.monotonic()))
            self._next_turn[url.host] = time.monotonic() + min(rules.crawl_delay(AGENT) or 0, LONGEST_CRAWL_DELAY)

    def _request(self, url: httpx.URL, headers: Mapping[str, str], limit: int) -> Fetched:
        target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        sent = httpx.Headers({"Host": url.netloc.decode(), **_HEADERS, **headers})
        try:
            with self._pool.stream("GET", target, headers=sent.raw) as response:
                received = httpx.Headers(response.headers)
                packed = received.get("Content-Encoding", "").lower() in ("gzip", "x-gzip", "deflate")
                body = gather(inflate(response.iter_stream()) if packed else response.iter_stream(), limit)
        except httpcore.TimeoutException:
            raise Unavailable(f"{url.host} did not answer in full within {self._seconds:g} seconds.") from None
        except (httpcore.NetworkError, httpcore.ProtocolError, ValueError) as error:
            failure = FetchError if isinstance(error, ValueError) else Unavailable
            raise failure(f"Could not fetch from {url.host}: {str(error).rstrip('.')}.") from None
        return Fetched(str(url), response.status, received, body)


def _parse(url: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        parsed = base.join(url) if base else httpx.URL(url.strip())
        if (
            parsed.scheme in ("http", "https")
            and parsed.host
            and "%" not in parsed.host
            and 0 <= (parsed.port or 0) < 2**16
        ):
            return parsed.copy_with(fragment=None)
    except (httpx.InvalidURL, ValueError):
        pass
    raise FetchError(f"{url[:200]!r} is not an http:// or https:// address.")
