"""The click redirect: /go/ARTICLE/?q=QUERY&p=POSITION&s=SEARCH."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from django.conf import settings
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.encoding import iri_to_uri
from django.views.decorators.http import require_safe

from portal.activity.channels import clean_query, clean_referrer
from portal.activity.models import Channel, Reason
from portal.activity.recording import View, counted, drop, forget_broken_connection, store_view
from portal.activity.visitors import Visitor
from portal.articles.models import Article
from portal.base.roles import Role, allow
from portal.reader.visitors import visitor_of
from portal.search.index import NotReady, last_written

Application = Callable[[dict[str, Any], Callable[..., Any]], Iterable[bytes]]
Headers = list[tuple[str, str]]

_PATH = re.compile(r"/go/([0-9]{1,18})/")
_NOT_FOUND = "groundswell.no_such_article"


@allow(Role.ANYONE)
@require_safe
def go(request: HttpRequest, pk: int) -> HttpResponse:
    if _NOT_FOUND not in request.META and pk < 2**63 and (headers := _click(visitor_of(request), pk)):
        return HttpResponse(status=302, headers=dict(headers))
    raise Http404


def ahead_of(django: Application) -> Application:
    """Answers the clicks of signed-out readers before Django's middleware, which would take most of their time."""

    def application(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        path = _PATH.fullmatch(environ["PATH_INFO"])
        signed_out = settings.SESSION_COOKIE_NAME not in environ.get("HTTP_COOKIE", "")
        if path and signed_out and environ["REQUEST_METHOD"] == "GET":
            if headers := _click(Visitor(environ), int(path[1])):
                start_response("302 Found", headers)
                return [b""]
            environ[_NOT_FOUND] = True
        return django(environ, start_response)

    return application


def _click(visitor: Visitor, pk: int) -> Headers | None:
    """Count the click, and give the redirect's headers if the article is one that readers may be sent to."""
    view = _view(visitor, pk)
    if visitor.within_rate("click"):
        outcome = counted(visitor, lambda reader, _: store_view(reader, view, public_only=True))
    else:
        outcome = drop(Reason.THROTTLED)
    if outcome is None:
        drop(Reason.UNKNOWN_ARTICLE)
    url, verdict = (_url_of(pk), outcome.value) if isinstance(outcome, Reason) else (outcome, "stored")
    if not url:
        return None
    return [
        ("Location", iri_to_uri(url.strip())),
        ("Cache-Control", "no-store"),
        ("Referrer-Policy", "strict-origin"),  # so the article's tracker knows that this view is counted, and no more
        ("Groundswell-Click", verdict),
    ]


def _view(visitor: Visitor, pk: int) -> View:
    given = dict(parse_qsl(visitor.meta.get("QUERY_STRING", "")))
    referrer = clean_referrer(visitor.meta.get("HTTP_REFERER", ""))
    if given.get("via") == "trending":
        return View(pk, Channel.TRENDING, referrer=referrer)
    if query := clean_query(given.get("q", "")):
        return View(pk, Channel.SITE_SEARCH, query, _number(given.get("p"), 6), _number(given.get("s"), 18), referrer)
    return View(pk, Channel.INTERNAL, position=_number(given.get("p"), 6), referrer=referrer)


def _number(text: str | None, digits: int) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) <= digits else None


def _url_of(pk: int) -> str | None:
    try:
        return Article.objects.public().filter(pk=pk).values_list("url", flat=True).first()
    except Error:
        forget_broken_connection()
    with suppress(NotReady):
        return last_written().url_of(pk)
    return None
