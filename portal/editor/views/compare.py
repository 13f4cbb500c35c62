"""Up to five topics or queries on one chart."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from portal.editor import exports
from portal.editor.comparing import MOST, Compared, CompareForm, compare, shown_topics
from portal.editor.scope import Scope, scoped
from portal.editor.tables import wanted_table
from portal.mining.reading import topics_of

OFFERED = 30
TO_BEGIN_WITH = 3


@scoped("topics")
def comparison(request: HttpRequest, scope: Scope) -> HttpResponse:
    form = CompareForm(request.GET)
    form.is_valid()
    chosen, queries = form.cleaned_data.get("topic", []), form.cleaned_data.get("query", [])
    offered = topics_of(scope.run, OFFERED) if scope.run else []
    begun = "topic" in request.GET or "query" in request.GET
    topics = shown_topics(chosen[:MOST], scope.moment) if begun else offered[:TO_BEGIN_WITH]
    edges = form.steps(scope.moment or (scope.run.as_of if scope.run else timezone.now()))
    compared = compare(topics, queries[: MOST - len(topics)], edges, scope.event)
    seconds = [edge.timestamp() for edge in edges]
    if wanted_table(request):
        return exports.series("compare", seconds, [(line.label, line.series) for line in compared])
    context = {
        "scope": scope,
        "form": form,
        "edges": seconds,
        "step": edges[1] - edges[0],
        "lines": [(line.label[:60], line.series) for line in compared],
        "rows": [(line, _without(request, compared, line)) for line in compared],
        "offered": [topic for topic in offered if topic.id not in {line.topic for line in compared}],
        "full": len(compared) == MOST,
        "too_many": len(chosen) + len(queries) > MOST,
    }
    return render(request, "editor/compare.html", context)


def _without(request: HttpRequest, compared: list[Compared], dropped: Compared) -> str:
    query = request.GET.copy()
    rest = [line for line in compared if line is not dropped]
    query.setlist("topic", [str(line.topic) for line in rest if line.topic] or [""])
    query.setlist("query", [line.query for line in rest if line.query])
    return f"?{query.urlencode(safe=':')}"
