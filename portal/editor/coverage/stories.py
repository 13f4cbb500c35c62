"""What the press is writing about: the list of stories, and one story."""

from bisect import bisect_left
from collections.abc import Sequence

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from portal.coverage.fingerprints import STORIES
from portal.coverage.models import Story
from portal.coverage.reading import ShownStory, arrivals_since, stories_of, story_at, topic_about
from portal.editor import exports
from portal.editor.charts.time import Line
from portal.editor.coverage import tables
from portal.editor.coverage.drawing import Race, lively
from portal.editor.coverage.lasting import moved_on
from portal.editor.scope import Scope, scoped
from portal.editor.tables import csv_response, wanted_table
from portal.mining.models import Run
from portal.mining.runs import TOPICS

PAGE = 40
CHARTED, LANES, JUST_IN, TERMS = 5, 25, 6, 15


@scoped(STORIES)
def stories(request: HttpRequest, scope: Scope) -> HttpResponse:
    run = scope.run
    found = stories_of(run, scope.top) if run else []
    terms = run.data["terms"] if run else []
    edges, lines = _indexes(run, found[:CHARTED]) if run and found else ([], [])
    match wanted_table(request):
        case "":
            pass
        case "terms":
            return csv_response("terms", ["term", "weight"], terms)
        case "index":
            return exports.series("stories-index", edges, lines)
        case _:
            return tables.stories(found)
    context = {
        "scope": scope,
        "page": Paginator(found, PAGE).get_page(request.GET.get("page")),
        "heaviest": found[0].finding if found else None,
        "edges": edges,
        "lines": [(Truncator(title).chars(48), values) for title, values in lines],
        "terms": terms[:TERMS],
        "arrivals": arrivals_since(run, JUST_IN) if run and not scope.moment else [],
    }
    return render(request, "editor/coverage/stories.html", context)


def _indexes(run: Run, found: Sequence[ShownStory]) -> tuple[Sequence[float], list[Line]]:
    """On one axis of at most three windows. A story not yet born is at 0."""
    edges = run.data["edges"]
    edges = edges[min(bisect_left(edges, (run.as_of - 3 * run.window).timestamp()), len(edges) - 2) :]
    steps = len(edges) - 1
    return lively(edges, [(story.title, ([0] * steps + story.index)[-steps:]) for story in found])


@scoped(STORIES)
def story(request: HttpRequest, scope: Scope, pk: int) -> HttpResponse:
    lasting = get_object_or_404(Story.objects.select_related("event"), pk=pk, overridden=False)
    if moved := moved_on(lasting, scope, "editor:story"):
        return moved
    scope.event = lasting.event
    shown = story_at(lasting, scope.moment)
    if not shown:
        return render(request, "editor/coverage/absent.html", {"scope": scope, "lasting": lasting})
    match wanted_table(request):
        case "":
            pass
        case "index":
            return exports.series(f"story-{pk}-index", shown.edges, [("index", shown.index)])
        case "sources":
            return tables.entrants(shown)
        case _:
            return tables.articles(shown)
    entrants = shown.entrants
    ours = next((entrant for entrant in entrants if entrant.ours), None)
    context = {
        "scope": scope,
        "story": shown,
        "finding": shown.finding,
        "past": shown.finding and scope.run and shown.finding.run.as_of < scope.run.as_of,
        "lines": [(_("Index"), shown.index)],
        "ours": ours,
        "race": Race([entrant for entrant in entrants if entrant.place <= LANES or entrant is ours]),
        "page": Paginator(shown.folded(), PAGE).get_page(request.GET.get("page")),
        "topic": topic_about(shown, Run.objects.on_show(TOPICS, lasting.event, scope.moment)),
    }
    return render(request, "editor/coverage/story.html", context)
