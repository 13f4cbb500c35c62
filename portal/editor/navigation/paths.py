"""Where readers enter, read on and turn back."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from portal.base.roles import Role, role_of
from portal.editor.navigation.flow import Flow
from portal.editor.scope import Scope, scoped
from portal.editor.tables import csv_response, wanted_table
from portal.mining.models import Run
from portal.mining.reading import ShownTopic
from portal.navigation.paths import LEAST_VISITS, PATHS
from portal.navigation.paths.reading import ShownPaths, paths_of
from portal.navigation.topics import topics_beside

DRAWN, PAGE, ROWS = 30, 25, 8
DOINGS = [
    ("entered", _("Where they enter"), _("Visits that began here. These pages should offer a next step.")),
    ("read_on", _("Where they read on"), _("Visits that went further from here. These pages keep readers.")),
    ("turned_back", _("Where they turn back"), _("Visits that went back from here. These pages lack a way on.")),
]


class PathsForm(forms.Form):
    topic = forms.TypedChoiceField(
        label=_("Topic"),
        coerce=int,
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": _("That is not a topic at this moment, so these are all paths.")},
    )
    least = forms.IntegerField(label=_("Fewest visits"), min_value=1, max_value=10**9, required=False)

    def __init__(self, request: HttpRequest, topics: list[ShownTopic]) -> None:
        super().__init__(request.GET)
        choices = [("", _("All")), *((topic.id, topic.title[:80]) for topic in topics)]
        self.fields["topic"].choices = choices  # type: ignore[attr-defined]
        self.fields["least"].widget.attrs["placeholder"] = LEAST_VISITS
        if role_of(request.user) < Role.ADMIN:
            del self.fields["least"]
        self.is_valid()


@scoped(PATHS, top=12)
def paths(request: HttpRequest, scope: Scope) -> HttpResponse:
    topics = topics_beside(scope.run) if scope.run else []
    form = PathsForm(request, topics)
    chosen, least = form.cleaned_data.get("topic"), form.cleaned_data.get("least") or LEAST_VISITS
    shown = scope.run and paths_of(scope.run, chosen, least)
    context = {"scope": scope, "form": form, "topic": next((one for one in topics if one.id == chosen), None)}
    if shown and wanted_table(request):
        return _table(wanted_table(request), shown)
    if shown and shown.totals["visits"]:
        context |= _panels(shown, scope.top, request.GET.get("page"))
    return render(request, "editor/navigation/paths.html", context)


def read_next(scope: Scope, topic: ShownTopic) -> dict[str, Any]:
    """For a topic's page. One that has ended shows its last paths."""
    ended = scope.run and scope.run.as_of > topic.finding.run.as_of
    run = Run.objects.on_show(PATHS, scope.event, topic.finding.run.as_of if ended else scope.moment)
    shown = run and paths_of(run, topic.id)
    if not shown or not shown.totals["visits"]:
        return {}
    query = scope.query_at(shown.run.as_of if ended else scope.moment)
    inside = {support.article.pk for support in topic.articles}
    return {
        "rows": [row | {"inside": row["page"].id in inside} for row in shown.read_next()[:ROWS]],
        "share": shown.totals["read_on"] / shown.totals["visits"],
        "least": shown.least,
        "query": f"{query}{'&' if query else '?'}topic={topic.id}",
    }


def _panels(shown: ShownPaths, top: int, page: str | None) -> dict[str, Any]:
    totals, traffic = shown.totals, shown.traffic()
    longer = [path for path in shown.paths() if len(path.pages) > 1][:top]
    usual = totals["journeys_read_on"] / totals["journeys"]
    return {
        "shown": shown,
        "totals": totals,
        "shares": {name: totals[name] / totals["visits"] for name in ("read_on", "turned_back")},
        "flow": Flow(longer[:DRAWN]) if longer else None,
        "page": Paginator(longer, PAGE).get_page(page),
        "doings": [(title, meaning, _leading(traffic, name, shown.least)) for name, title, meaning in DOINGS],
        "landmarks": [row | {"share": row["journeys"] / totals["journeys"]} for row in shown.landmarks("plain")],
        "signs": [row | {"share": row["read_on"] / row["journeys"]} for row in shown.landmarks("decided")],
        "usual": usual,
    }


def _leading(traffic: list[dict[str, Any]], name: str, least: int) -> list[dict[str, Any]]:
    rows = sorted((row for row in traffic if row[name] >= least), key=lambda row: -row[name])[:ROWS]
    return [{"page": row["page"], "visits": row[name], "share": row[name] / row["visits"]} for row in rows]


def _table(name: str, shown: ShownPaths) -> HttpResponse:
    if name in ("plain", "decided"):
        return csv_response(f"reduced-paths-{name}", *shown.reduced_table(name))
    if name in ("pages", "next"):
        columns = ["visits", "entered", "read_on", "turned_back"] if name == "pages" else ["visits"]
        rows = shown.traffic() if name == "pages" else shown.read_next()
        cells = ([row["page"].url, row["page"].name, *(row[column] for column in columns)] for row in rows)
        return csv_response(f"paths-{name}", ["url", "title", *columns], cells)
    lines = (
        [" ".join(page.url for page in path.pages), " → ".join(page.name for page in path.pages), path.visits]
        for path in shown.paths()
    )
    return csv_response("paths", ["urls", "titles", "visits"], lines)
