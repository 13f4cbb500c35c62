"""The click redirect: /go/ARTICLE/?q=QUERY&p=POSITION&s=SEARCH."""

from contextlib import suppress
from urllib.parse import parse_qsl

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
from portal.reader.visitors import VERDICT, verdict, visitor_of
from portal.search.index import NotReady, last_written

Headers = list[tuple[str, str]]

NOT_FOUND = "groundswell.no_such_article"  # marks a request that was already looked up and tallied


@allow(Role.ANYONE)
@require_safe
def go(request: HttpRequest, pk: int) -> HttpResponse:
    if NOT_FOUND not in request.META and pk < 2**63 and (headers := click(visitor_of(request), pk)):
        return HttpResponse(status=302, headers=dict(headers))
    raise Http404


def click(visitor: Visitor, pk: int) -> Headers | None:
    """Count the click, and give the redirect's headers if the article is one that readers may be sent to."""
    view = _view(visitor, pk)
    if visitor.within_rate("click"):
        outcome = counted(visitor, lambda reader, _: store_view(reader, view, public_only=True))
    else:
        outcome = drop(Reason.THROTTLED)
    if outcome is None:
        drop(Reason.UNKNOWN_ARTICLE)
    url = _url_of(pk) if isinstance(outcome, Reason) else outcome
    if not url:
        return None
    return [
        ("Location", iri_to_uri(url.strip())),
        ("Cache-Control", "no-store"),
        (VERDICT, verdict(outcome)),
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
