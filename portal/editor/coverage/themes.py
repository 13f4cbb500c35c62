"""What people are posting about: the flow of themes, and one theme."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from portal.coverage.fingerprints import THEMES
from portal.coverage.models import Theme
from portal.coverage.reading import theme_at, themes_of
from portal.editor import exports
from portal.editor.charts.axes import local
from portal.editor.charts.time import Line
from portal.editor.coverage import tables
from portal.editor.coverage.drawing import Flow, lively
from portal.editor.coverage.lasting import moved_on
from portal.editor.scope import Scope, scoped
from portal.editor.tables import wanted_table

PAGE = 20
STREAMS = 7  # the eighth colour is for all the rest
CHAPTERS = 28


@scoped(THEMES, top=12)
def themes(request: HttpRequest, scope: Scope) -> HttpResponse:
    run = scope.run
    found = themes_of(run, scope.top, scope.moment) if run else []
    edges = run.data["edges"] if run else []
    lines: list[Line] = [(theme.title, theme.finding.series) for theme in found[:STREAMS]]
    if run and len(lines) == STREAMS and (rest := run.themefindings.values_list("series", flat=True)[STREAMS:]):
        lines.append((_("Other themes"), [sum(step) for step in zip(*rest, strict=True)]))
    if wanted_table(request):
        return exports.series("themes-flow", edges, lines) if wanted_table(request) == "flow" else tables.themes(found)
    context = {
        "scope": scope,
        "page": Paginator(found, PAGE).get_page(request.GET.get("page")),
        "flow": Flow(_("Posts on each theme"), *lively(edges, lines, STREAMS)) if lines else None,
        "streams": STREAMS,
    }
    return render(request, "editor/coverage/themes.html", context)


@scoped(THEMES)
def theme(request: HttpRequest, scope: Scope, pk: int) -> HttpResponse:
    lasting = get_object_or_404(Theme.objects.select_related("event"), pk=pk, overridden=False)
    if moved := moved_on(lasting, scope, "editor:theme"):
        return moved
    scope.event = lasting.event
    shown = theme_at(lasting, scope.moment)
    if not shown:
        return render(request, "editor/coverage/absent.html", {"scope": scope, "lasting": lasting})
    finding, run = shown.finding, shown.finding.run
    match wanted_table(request):
        case "":
            pass
        case "attention":
            return exports.series(f"theme-{pk}-attention", run.data["edges"], [("posts", finding.series)])
        case "words":
            return tables.chapters(shown)
        case _:
            return tables.posts(shown)
    chapters = [
        chapter
        | {"start": local(chapter["start"]), "stayed": [w for w in chapter["words"] if w not in chapter["came"]]}
        for chapter in reversed(finding.chapters[-CHAPTERS:])
    ]
    context = {
        "scope": scope,
        "theme": shown,
        "lasting": lasting,
        "finding": finding,
        "run": run,
        "past": scope.run and run.as_of < scope.run.as_of,
        "chapters": chapters,
    }
    return render(request, "editor/coverage/theme.html", context)
