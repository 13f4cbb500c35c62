"""Changing a topic, and the record of all changes."""

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from portal.base.roles import Role, allow
from portal.editor import exports
from portal.editor.deciding import MERGEABLE
from portal.editor.finder import find_articles
from portal.editor.history import entries
from portal.editor.scope import Scope, scoped
from portal.editor.tables import wanted_table
from portal.mining.models import Curation, Topic
from portal.mining.reading import ShownTopic, topic_at, topics_of

PAGE = 50
ARTICLES = 100


class HistoryFilter(forms.Form):
    kind = forms.ChoiceField(label=_("Kind"), required=False, choices=[("", _("All")), *Curation.Kind.choices])
    state = forms.ChoiceField(
        label=_("State"), required=False, choices=[("", _("All")), ("force", _("In force")), ("undone", _("Undone"))]
    )

    def conditions(self) -> Q:
        self.is_valid()
        kind, state = self.cleaned_data.get("kind"), self.cleaned_data.get("state")
        return (Q(kind=kind) if kind else Q()) & (Q(undone__isnull=state == "force") if state else Q())


@allow(Role.EDITOR)
def curation(request: HttpRequest) -> HttpResponse:
    form = HistoryFilter(request.GET)
    decisions = Curation.objects.filter(form.conditions())
    if wanted_table(request):
        return exports.decisions(entries(decisions))
    page = Paginator(decisions, PAGE).get_page(request.GET.get("page"))
    query = request.GET.get("query", "").strip()
    context = {
        "form": form,
        "page": page,
        "entries": entries(decisions[max(page.start_index() - 1, 0) : page.end_index()]),
        "query": query,
        "found": find_articles(request.GET.get("find", "").strip() or query) if query else None,
    }
    return render(request, "editor/curation.html", context)


@scoped("topics")
def edit(request: HttpRequest, scope: Scope, pk: int) -> HttpResponse:
    """Decisions hold from now on, so this page is always of the present."""
    lasting = get_object_or_404(Topic.objects.select_related("event"), pk=pk, overridden=False)
    if lasting.merged_into:
        return redirect("editor:edit", lasting.successor().pk)
    shown = topic_at(lasting)
    if not shown:
        return redirect("editor:topic", pk)
    scope.event = lasting.event
    in_order = sorted(shown.articles, key=lambda support: (support.article.published, support.article.pk))
    about = Q(topic=lasting) | Q(other=lasting) | Q(topic__merged_into=lasting)
    context = {
        "scope": scope,
        "topic": shown,
        "page": Paginator(in_order, ARTICLES).get_page(request.GET.get("page")),
        "members": {support.article.pk for support in in_order},
        "others": _mergeable(shown),
        "found": find_articles(request.GET.get("find", "")),
        "entries": entries(Curation.objects.filter(about)[:20]),
    }
    return render(request, "editor/edit.html", context)


def _mergeable(topic: ShownTopic) -> list[ShownTopic]:
    """The others of its run, those that share a key phrase with it first."""
    others = [other for other in topics_of(topic.finding.run, MERGEABLE) if other.id != topic.id]
    return sorted(others, key=lambda other: set(other.phrases).isdisjoint(topic.phrases))
