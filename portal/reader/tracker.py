"""The script for a site that keeps its own search, and the events that it sends."""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from portal.activity.channels import clean_query, clean_referrer
from portal.activity.models import Channel, Reason
from portal.activity.recording import View, counted, drop, search_before, store_search, store_view
from portal.activity.rules import Rules, current_rules
from portal.activity.visitors import Reader, Visitor
from portal.articles.addresses import LONGEST_URL, url_key
from portal.articles.models import Article
from portal.base.roles import Role, allow
from portal.intake.bare import article_ids
from portal.reader.visitors import VERDICT, verdict, visitor_of

LONGEST_EVENT = 16_384  # bytes

_MARK = re.compile(r"[0-9]{1,6}(-[0-9]{1,3})+")  # a position or 0, then the bytes of a query
_STATUSES = {Reason.MALFORMED: 400, Reason.FOREIGN_HOST: 403, Reason.THROTTLED: 429, Reason.NOT_STORED: 503}


class Event(NamedTuple):
    url: str
    referrer: str
    search: str  # given by the site's own script; otherwise a page of results has it in its URL
    results: int | None
    query: str  # by which this page was found
    position: int | None


@cache
def _source() -> str:
    """Without comments, or spaces beside punctuation. No text in the script has such a space."""
    code = re.sub(r"^ *//.*", "", (settings.ASSETS / "templates/reader/tracker.js").read_text(), flags=re.MULTILINE)
    return re.sub(r"\s*([^\w\s])\s*", r"\1", code).replace(";}", "}").strip()


@allow(Role.ANYONE)
@require_safe
@cache_control(public=True, max_age=600)
def script(request: HttpRequest) -> HttpResponse:
    channels = current_rules().channels
    site = json.dumps([sorted(channels.hosts), channels.parameters], separators=(",", ":"))
    return HttpResponse(f"{_source()}({site[1:-1]})", content_type="text/javascript; charset=utf-8")


@allow(Role.ANYONE)
@csrf_exempt
@require_POST
def collect(request: HttpRequest) -> HttpResponse:
    status, headers = receive(visitor_of(request), request.read)
    return HttpResponse(status=status, headers=dict(headers))


def receive(visitor: Visitor, read: Callable[[int], bytes]) -> tuple[int, list[tuple[str, str]]]:
    """Count the event in a request's body, and give the answer's status and headers."""
    if not visitor.within_rate("event"):
        outcome: object = drop(Reason.THROTTLED)
    elif event := _parse(read(LONGEST_EVENT + 1)):
        origin = visitor.meta.get("HTTP_ORIGIN", "null")
        outcome = counted(visitor, lambda reader, rules: _store(event, origin, reader, rules))
    else:
        outcome = drop(Reason.MALFORMED)
    return _STATUSES.get(outcome, 204) if isinstance(outcome, Reason) else 204, [(VERDICT, verdict(outcome))]


def _parse(body: bytes) -> Event | None:
    try:
        given = json.loads(body) if len(body) <= LONGEST_EVENT else None
    except (ValueError, RecursionError):
        return None
    if not isinstance(given, dict):
        return None
    url, referrer, search, mark = texts = [given.get(name) or "" for name in ("url", "referrer", "search", "mark")]
    if not all(isinstance(text, str) for text in texts) or not _is_address(url):
        return None
    position, *letters = map(int, mark.split("-")) if _MARK.fullmatch(mark) else [0]
    query = clean_query(bytes(letter % 256 for letter in letters).decode(errors="ignore"))
    return Event(url, referrer, clean_query(search), _count(given.get("results")), query, position or None)


def _is_address(url: str) -> bool:
    try:
        return bool(url_key(url))
    except ValueError:
        return False


def _count(value: Any) -> int | None:
    return value if type(value) is int and 0 <= value < 2**31 else None


def _store(event: Event, origin: str, reader: Reader, rules: Rules) -> object:
    channels = rules.channels
    if not channels.is_own(event.url) or not (origin == "null" or channels.is_own(origin)):
        return drop(Reason.FOREIGN_HOST)
    url, search = event.url, event.search or channels.query_in(event.url)
    if search and not event.search and _is_article(plain := url.partition("?")[0]):
        url, search = plain, ""  # sites pass a query on to highlight it, and X adds s=20 to shared links
    if search:
        return store_search(reader, search, event.results)
    channel, query = (Channel.SITE_SEARCH, event.query) if event.query else channels.arrival(url, event.referrer)
    searched = search_before(reader, query) if channel is Channel.SITE_SEARCH else None
    # Paths need an own page's parameters, since they may be what names it.
    is_page = channels.is_own(event.referrer) and _is_address(event.referrer) and not channels.query_in(event.referrer)
    referrer = event.referrer[:LONGEST_URL] if is_page else clean_referrer(event.referrer)
    view = View(article_ids([url])[url], channel, query, event.position, searched, referrer)
    return store_view(reader, view) or drop(Reason.UNKNOWN_ARTICLE)


def _is_article(url: str) -> bool:
    return _is_address(url) and Article.objects.minable().exclude(title="").filter(urls__key=url_key(url)).exists()
