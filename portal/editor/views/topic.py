"""One topic: its attention, its articles and queries, and why it was chosen."""

from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from portal.editor import exports
from portal.editor.channels import channel_shares
from portal.editor.folding import fold
from portal.editor.navigation.paths import read_next
from portal.editor.scope import Scope, scoped
from portal.editor.tables import csv_response, wanted_table
from portal.editor.words import reasons
from portal.mining.models import Publishing, Topic
from portal.mining.reading import ShownTopic, Supporting, topic_at

PAGE = 40


@dataclass(frozen=True)
class Angle:
    title: str
    readers: int
    articles: list[Supporting]


@scoped("topics")
def topic(request: HttpRequest, scope: Scope, pk: int) -> HttpResponse:
    lasting = get_object_or_404(Topic.objects.select_related("event"), pk=pk, overridden=False)
    merged = lasting.merged_at and not (scope.moment and scope.moment < lasting.merged_at)
    if merged and (successor := lasting.successor()) != lasting:
        return redirect(reverse("editor:topic", args=[successor.pk]) + scope.query)
    scope.event = lasting.event
    context = {"scope": scope, "lasting": lasting}
    shown = topic_at(lasting, scope.moment)
    if not shown:
        return render(request, "editor/topic_absent.html", context)
    if wanted_table(request):
        return _table(wanted_table(request), shown)
    run = shown.finding.run
    context |= {
        "topic": shown,
        "finding": shown.finding,
        "run": run,
        "current": scope.run is None or scope.run.as_of <= run.as_of,
        "page": Paginator(fold(shown), PAGE).get_page(request.GET.get("page")),
        "angles": _angles(shown),
        "marks": dict(lasting.marks.values_list("article", "right")),
        "publishing": Publishing.load(),
        "reasons": reasons(shown.finding.signals),
        "channels": channel_shares(shown.finding),
        "read_next": read_next(scope, shown),
    }
    return render(request, "editor/topic.html", context)


def _angles(topic: ShownTopic) -> list[Angle]:
    supports = {support.article.pk: support for support in topic.articles}
    angles = []
    for angle in topic.angles:
        members = sorted((supports[pk] for pk in angle["articles"]), key=lambda one: -one.readers)
        angles.append(Angle(angle["title"], angle["readers"], members))
    return angles if len(angles) > 1 else []


def _table(name: str, topic: ShownTopic) -> HttpResponse:
    file = f"topic-{topic.id}"
    if name == "queries":
        rows = [(query["query"], query["readers"]) for query in topic.queries]
        return csv_response(f"{file}-queries", ["query", "readers"], rows)
    if name == "channels":
        rows = [(share.label, share.readers) for share in channel_shares(topic.finding)]
        return csv_response(f"{file}-channels", ["channel", "readers"], rows)
    if name == "attention":
        lines = [("readers", topic.finding.history)]
        return exports.series(f"{file}-attention", topic.finding.run.data["history_edges"], lines)
    return exports.articles(f"{file}-articles", [topic])
