"""The list of topics and the timeline."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from portal.editor import exports
from portal.editor.charts.timeline import SpanForm, Timeline
from portal.editor.choosing import TopicFilter
from portal.editor.folding import digest
from portal.editor.hints import Hints
from portal.editor.scope import Scope, scoped
from portal.editor.tables import wanted_table
from portal.editor.words import miss_reason
from portal.mining.reading import near_misses_of

PAGE = 25
ARTICLES_SHOWN = 4


@scoped("topics")
def topics(request: HttpRequest, scope: Scope) -> HttpResponse:
    chooser = TopicFilter(request, scope)
    found = chooser.topics()
    if wanted_table(request):
        return exports.topics(found)
    page = Paginator(found, PAGE).get_page(request.GET.get("page"))
    rows = [(topic, digest(topic, ARTICLES_SHOWN)) for topic in page]
    return render(request, "editor/topics.html", _context(chooser) | {"page": page, "rows": rows})


@scoped("topics")
def timeline(request: HttpRequest, scope: Scope) -> HttpResponse:
    chooser, span = TopicFilter(request, scope), SpanForm(request.GET)
    found = sorted(chooser.topics(), key=lambda topic: topic.seed.article.published, reverse=True)
    if wanted_table(request):
        return exports.articles("timeline", found)
    page = Paginator(found, PAGE).get_page(request.GET.get("page"))
    drawn = Timeline(scope.run, list(page), span.chosen()) if scope.run and found else None
    return render(request, "editor/timeline.html", _context(chooser) | {"page": page, "span": span, "timeline": drawn})


def _context(chooser: TopicFilter) -> dict[str, Any]:
    scope = chooser.scope
    misses = filter(chooser.admits, near_misses_of(scope.run)) if scope.run else []
    reasons = [(miss, miss_reason(miss.finding.missed_because)) for miss in misses]
    return {"scope": scope, "chooser": chooser, "hints": Hints(scope), "misses": reasons}
