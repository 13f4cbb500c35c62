"""The front page, results, related articles and suggestions."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, wraps
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from portal.activity.models import Reason
from portal.activity.recording import counted, drop, search_before, store_search
from portal.activity.rules import current_rules
from portal.activity.visitors import Visitor
from portal.articles.models import Article
from portal.base.roles import Role, allow
from portal.reader.choices import Choices, current_choices
from portal.reader.forms import PERIODS, SearchForm
from portal.reader.visitors import visitor_of
from portal.search import finding, related, suggestions
from portal.search.facets import facets
from portal.search.hits import plain_hits
from portal.search.index import NotReady
from portal.search.queries import BadQuery

PAGE = 10
_LATEST = 12


def _searching(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For pages that use the index: they are throttled, and say so while it is being built."""

    @wraps(view)
    def page(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not Visitor(request.META).within_rate("search"):
            drop(Reason.THROTTLED)
            return _later(request, _("That is a lot of searches"), 429, 60)
        try:
            return view(request, **kwargs)
        except NotReady:
            return _later(request, _("Search is getting ready"), 503, 15)

    return allow(Role.ANYONE)(require_safe(page))  # type: ignore[return-value]


def _later(request: HttpRequest, heading: str, status: int, seconds: int) -> HttpResponse:
    response = render(request, "reader/later.html", {"heading": heading}, status=status)
    response["Retry-After"] = seconds
    return response


@allow(Role.ANYONE)
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    latest = Article.objects.public().order_by("-published").values_list("pk", flat=True)[:_LATEST]
    choices = current_choices()
    context = {"hits": plain_hits(list(latest)), "topics": choices.trending(5), "events": choices.events[:8]}
    return render(request, "reader/home.html", context)


@_searching
def search(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    valid, given = form.is_valid(), form.cleaned_data
    if valid and not (given["q"] or form.is_narrowed):
        return redirect("home")
    filters = _filters(form.choices, **{name: value for name, value in given.items() if name not in ("q", "page")})
    context = {"form": form, "given": given, "filters": filters, "newsroom": current_rules().site}
    if valid:
        try:
            return render(request, "reader/search.html", context | _results(request, form))
        except BadQuery as error:
            form.add_error(None, str(error))
    return render(request, "reader/search.html", context, status=400)


@lru_cache(maxsize=64)
def _filters(choices: Choices, **given: Any) -> str:
    """Most searches set none, so they share one drawing."""
    return render_to_string("reader/filters.html", {**vars(choices), "given": given, "periods": PERIODS})


def _results(request: HttpRequest, form: SearchForm) -> dict[str, Any]:
    asked, number = form.asked(), form.cleaned_data["page"] or 1
    results = finding.search(asked, number, PAGE)
    carried = {}
    if asked.query:
        # Finding nothing within a filter says nothing about what the site lacks.
        found = None if form.is_narrowed else results.found
        pk = counted(
            visitor_of(request),
            lambda reader, _: (
                store_search(reader, asked.query, found) if number == 1 else search_before(reader, asked.query)
            ),
        )
        carried = {"q": asked.query, **({"s": pk} if isinstance(pk, int) else {})}
    return {
        "results": results,
        "hits": results.hits,
        "before": (number - 1) * PAGE,
        "carried": urlencode(carried),
        "page": Paginator(range(min(results.total, finding.DEEPEST)), PAGE).get_page(number),
        "facets": facets(asked) if asked.event else None,
    }


@_searching
def related_articles(request: HttpRequest, pk: int) -> HttpResponse:
    article = get_object_or_404(Article.objects.public(), pk=pk)
    return render(request, "reader/related.html", {"article": article, "hits": related.related(article)})


@allow(Role.ANYONE)
@require_safe
def suggest(request: HttpRequest) -> HttpResponse:
    """In the OpenSearch form. What is typed here is not logged."""
    typed, found = request.GET.get("q", ""), []
    if not Visitor(request.META).within_rate("suggest"):
        return JsonResponse([typed, []], safe=False, status=429)
    with suppress(BadQuery, NotReady):
        found = suggestions.suggest(typed)
    return JsonResponse([typed, found], safe=False)


@allow(Role.ANYONE)
@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    closed = "".join(f"Disallow: /{path}/\n" for path in ("go", "search", "related", "suggest", "opt-out"))
    return HttpResponse(f"User-agent: *\n{closed}", content_type="text/plain")
